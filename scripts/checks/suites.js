// The steps of `npm test` that run tests.
import { realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { build, nativeToolchain, wasmToolchain } from "../lib/cmake.js";
import { run } from "../lib/process.js";
import { chromium, cmake, currentNode, firefox, oldestNode, python } from "../lib/tools.js";
import { filesInScope } from "./scope.js";

/** @import { Toolchain } from "../lib/cmake.js" */
/** @import { Scope } from "./scope.js" */

/** A test file that takes this long has hung. */
const TIMEOUT_SECONDS = 900;

/** @param {Scope} scope @param {Toolchain} toolchain @param {string} folder */
async function runCTest(scope, toolchain, folder) {
  const targets = filesInScope(scope, ["tests/c"], /\/test_\w+\.c$/).map((file) => basename(file, ".c"));
  await build(toolchain, { folder, targets });
  const ctest = join(dirname(realpathSync(await cmake())), "ctest");
  await run(ctest, [
    ...["--test-dir", folder, "--output-on-failure", "--no-tests=error"],
    ...["--parallel", `${availableParallelism()}`, "--timeout", `${TIMEOUT_SECONDS}`],
    ...["--tests-regex", `^(${targets.join("|")})$`],
  ]);
}

/** @param {Scope} scope */
export const testCNatively = async (scope) => runCTest(scope, await nativeToolchain(), "build/sanitized");

/** @param {Scope} scope */
export const testCAsWasm = async (scope) => runCTest(scope, await wasmToolchain(), "build/wasm");

/** @type {Promise<unknown> | undefined} */
let built;

/**
 * Tools are obtained beforehand, so that two test files never install the same one at once.
 * @param {string[]} files
 * @param {{ tools: (() => Promise<string>)[], concurrency: number }} needs
 */
async function runNodeTests(files, { tools, concurrency }) {
  for (const obtain of tools) await obtain();
  built ??= run(process.execPath, ["scripts/build.js"]);
  await built;
  const limits = [`--test-concurrency=${concurrency}`, `--test-timeout=${TIMEOUT_SECONDS * 1000}`];
  await run(process.execPath, ["--test", "--test-reporter=spec", ...limits, ...files]);
}

/** @param {Scope} scope */
export function testInNode(scope) {
  const files = filesInScope(scope, ["tests"], /^tests\/(?!browser\/|package\/).*\.test\.js$/);
  return runNodeTests(files, { tools: [python], concurrency: availableParallelism() });
}

/** One at a time: each browser has workers of its own. @param {Scope} scope */
export function testInBrowsers(scope) {
  const files = filesInScope(scope, ["tests/browser"], /\.test\.js$/);
  return runNodeTests(files, { tools: [chromium, firefox, python], concurrency: 1 });
}

/** @param {Scope} scope */
export function testPackage(scope) {
  const files = filesInScope(scope, ["tests/package"], /\.test\.js$/);
  return runNodeTests(files, { tools: [chromium, firefox, oldestNode, currentNode], concurrency: 1 });
}

export async function checkReference() {
  await run(await python(), ["-m", "tests.reference.generator", "--check"], {
    env: { OPENBLAS_NUM_THREADS: "1" },
  });
}
