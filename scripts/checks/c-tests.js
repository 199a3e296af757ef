// The steps of `npm test` that run tests/c.
import { realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { build, nativeToolchain, wasmToolchain } from "../lib/cmake.js";
import { run } from "../lib/process.js";
import { cmake } from "../lib/tools.js";
import { filesInScope, TIMEOUT_SECONDS } from "./scope.js";

/** @import { Toolchain } from "../lib/cmake.js" */
/** @import { Scope } from "./scope.js" */

/** @param {Scope} scope @param {Toolchain} toolchain @param {string} folder */
async function runCTest(scope, toolchain, folder) {
  const targets = filesInScope(scope, ["tests/c"], /\/test_\w+\.c$/).map((file) => basename(file, ".c"));
  await build(toolchain, { folder, targets });
  const ctest = join(dirname(realpathSync(await cmake())), "ctest");
  return run(
    ctest,
    [
      ...["--test-dir", folder, "--output-on-failure", "--no-tests=error"],
      ...["--parallel", `${availableParallelism()}`, "--timeout", `${TIMEOUT_SECONDS}`],
      ...["--tests-regex", `^(${targets.join("|")})$`],
    ],
    { quiet: true },
  );
}

/** @param {Scope} scope */
export const testCNatively = async (scope) => runCTest(scope, await nativeToolchain(), "build/sanitized");

/** @param {Scope} scope */
export const testCAsWasm = async (scope) => runCTest(scope, await wasmToolchain(), "build/wasm");
