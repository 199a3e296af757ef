// The steps of `npm test` that run *.test.js files, each file in a turn of its own.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, nativeToolchain } from "../lib/cmake.js";
import { refuseStaleCore } from "../lib/core-digest.js";
import { installPackages, PACKAGE_TOOLS, packInto } from "../lib/packages.js";
import { run } from "../lib/process.js";
import { ROOT } from "../lib/project.js";
import {
  chromium,
  currentNode,
  firefox,
  oldestNode,
  oldestPython,
  python,
  webkitDriver,
  xvfb,
} from "../lib/tools.js";
import { isQuick } from "./quick.js";
import { failOn, filesInScope, TIMEOUT_SECONDS } from "./scope.js";

/** @import { Scope } from "./scope.js" */

const BROWSERS = [chromium, firefox, webkitDriver, xvfb];
const FLAGS = ["--test", "--test-reporter=spec", `--test-timeout=${TIMEOUT_SECONDS * 1000}`];

/** @type {{ file: string, seconds: number, passed: number, failed: number, failures: string }[]} */
export const finishedFiles = [];

/** @type {Promise<unknown> | undefined} */
let built;

/**
 * Tools are obtained beforehand, so that two test files never install the same one at once.
 * @param {Scope} scope
 * @param {(() => Promise<string>)[]} tools
 */
async function prepare({ inTurn }, tools) {
  built ??= inTurn(() => run(process.execPath, ["scripts/build.js"], { quiet: true }));
  await Promise.all([built, ...tools.map((obtain) => obtain())]);
}

/**
 * @param {string} file
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Promise<string[]>} Its fault, if it has one.
 */
async function runFile(file, env) {
  const start = performance.now();
  const { output, faults } = await run(process.execPath, [...FLAGS, file], { env, quiet: true }).then(
    (output) => ({ output, faults: [] }),
    (error) => ({ output: String(error.message), faults: [`${file} failed.`] }),
  );
  const count = (/** @type {string} */ name) => Number(new RegExp(`ℹ ${name} (\\d+)`).exec(output)?.[1] ?? 0);
  const seconds = (performance.now() - start) / 1000;
  const [, failures = ""] = output.split("✖ failing tests:");
  const failed = count("fail") + count("cancelled");
  finishedFiles.push({ file, seconds, passed: count("pass"), failed, failures });
  console.log(`\n-- ${file}\n${output.replace(/^.*ℹ tests \d+\n(.*ℹ \w+ [\d.]+.*\n)+/m, "").trimEnd()}`);
  return faults;
}

/** @param {Scope} scope @param {string[]} files @param {NodeJS.ProcessEnv} [env] */
async function runFiles({ inTurn }, files, env) {
  failOn((await Promise.all(files.map((file) => inTurn(() => runFile(file, env))))).flat());
}

/** @param {Scope} scope */
export async function testInNode(scope) {
  const all = filesInScope(scope, ["tests"], /^tests\/(?!browser\/|package\/).*\.test\.js$/);
  const files = scope.quick ? all.filter(isQuick) : all;
  if (scope.quick) {
    refuseStaleCore();
    await python();
  } else await prepare(scope, [python, oldestPython]);
  // The fuzzer would otherwise build the core in this folder while the c-native step does.
  if (files.some((file) => file.startsWith("tests/fuzz/"))) {
    await scope.inTurn(async () =>
      build(await nativeToolchain(), { folder: "build/sanitized", targets: ["core"] }),
    );
  }
  await runFiles(scope, files);
}

/** @param {Scope} scope */
export async function testInBrowsers(scope) {
  const files = filesInScope(scope, ["tests/browser"], /\.test\.js$/);
  await prepare(scope, [...BROWSERS, python]);
  await runFiles(scope, files);
}

/** @param {Scope} scope */
export async function testPackage(scope) {
  const files = filesInScope(scope, ["tests/package"], /\.test\.js$/);
  await prepare(scope, [...BROWSERS, oldestNode, currentNode]);
  const folder = join(ROOT, "build/packed");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const [packed] = await scope.inTurn(() => Promise.all([packInto(folder), installPackages(PACKAGE_TOOLS)]));
  await runFiles(scope, files, { KERNELSCOPE_PACKED: JSON.stringify(packed) });
}
