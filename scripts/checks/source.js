// The steps of `npm test` that check the source and what is generated from it.
import { wasmToolchain } from "../lib/cmake.js";
import { generatedFiles } from "../lib/generators.js";
import { run, runPackage } from "../lib/process.js";
import { listFiles, readText } from "../lib/project.js";
import { clangFormat, clangTidy, emcc, python, ruff } from "../lib/tools.js";
import { failOn, filesInScope } from "./scope.js";

/** @import { Scope } from "./scope.js" */

/** @param {Scope} scope */
export async function checkWithBiome({ paths, fix }) {
  const options = ["--error-on-warnings", ...(fix ? ["--write"] : [])];
  return runPackage("@biomejs/biome/bin/biome", ["check", ...options, ...paths], { quiet: true });
}

export async function checkTypes() {
  await runPackage("typescript/bin/tsc", ["--incremental", "--tsBuildInfoFile", "build/tsc.json"], {
    quiet: true,
  });
}

/** @param {Scope} scope */
export async function checkCFormat(scope) {
  const files = filesInScope(scope, ["csrc", "tests", "bench"], /\.[ch]$/);
  await run(await clangFormat(), [...(scope.fix ? ["-i"] : ["--dry-run", "--Werror"]), ...files], {
    quiet: true,
  });
}

/** Reads the C as it ships: 32-bit sizes and wasm intrinsics. @param {Scope} scope */
export async function checkWithTidy(scope) {
  const files = filesInScope(scope, ["csrc", "bench"], /\.c$/);
  const program = await clangTidy();
  const { env } = await wasmToolchain();
  const target = await run(await emcc(), ["--cflags", "-msimd128"], { env, quiet: true });
  const flags = [...(target.match(/(?:'[^']*'|[^\s'])+/g) ?? []), "-std=c11", "-Icsrc"];
  const unquoted = flags.map((flag) => flag.replaceAll("'", ""));
  /** @type {string[]} */
  const faults = [];
  const check = (/** @type {string} */ file) =>
    run(program, ["--quiet", file, "--", ...unquoted], { quiet: true }).catch((error) =>
      faults.push(error.message),
    );
  await Promise.all(files.map((file) => scope.inTurn(() => check(file))));
  failOn(faults);
}

/** @param {Scope} scope */
export async function checkWithRuff({ paths, fix }) {
  const program = await ruff();
  await run(program, ["format", ...(fix ? [] : ["--diff"]), ...paths], { quiet: true });
  await run(program, ["check", ...(fix ? ["--fix"] : []), ...paths], { quiet: true });
}

/** @param {Scope} scope */
export async function checkLayers(scope) {
  // The rules need TypeScript's parser, which a fresh clone has only once its packages are installed.
  const { cFaults, folderCycles, includeCycles, jsFaults } = await import("./rules.js");
  const files = filesInScope(scope, ["csrc", "js", "web"], /\.(c|h|js)$/);
  const textOf = (/** @type {string} */ path) => readText(path) ?? "";
  failOn([
    ...files.flatMap((path) => (path.endsWith(".js") ? jsFaults : cFaults)(path, textOf(path))),
    ...folderCycles(listFiles("web", /\.js$/).map((path) => [path, textOf(path)])),
    ...includeCycles(listFiles("csrc", /\.[ch]$/).map((path) => [path, textOf(path)])),
  ]);
}

export async function checkGenerated() {
  const unclaimed = new Set(listFiles("js/generated", /\.\w+$/));
  const faults = [];
  for await (const [path, text] of generatedFiles()) {
    unclaimed.delete(path);
    if (readText(path) !== text)
      faults.push(`${path} is not what the source builds. Run \`npm run generate\`.`);
  }
  failOn([...faults, ...[...unclaimed].map((path) => `${path} comes from no generator. Delete it.`)]);
}

export async function checkReference() {
  return run(await python(), ["-m", "tests.reference.generator", "--check"], {
    env: { OPENBLAS_NUM_THREADS: "1" },
    quiet: true,
  });
}
