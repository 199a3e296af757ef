// `npm test [-- STEP... PATH... --fix]`: obtains what the checks need, and runs them.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { relative, resolve, sep } from "node:path";
import { testCAsWasm, testCNatively } from "./checks/c-tests.js";
import { QUICK_STEPS } from "./checks/quick.js";
import * as source from "./checks/source.js";
import { finishedFiles, testInBrowsers, testInNode, testPackage } from "./checks/test-files.js";
import { Turns } from "./checks/turns.js";
import { installPackages } from "./lib/packages.js";
import { Failure, main, report } from "./lib/process.js";
import { ROOT } from "./lib/project.js";

/** @import { Scope } from "./checks/scope.js" */

/** @typedef {(scope: Scope) => Promise<unknown>} Step It may give something to print. */

/** @param {Step} step @returns {Step} */
const inOneTurn = (step) => (scope) => scope.inTurn(() => step(scope));

/**
 * An earlier step gets a free core first. The checks that answer soonest lead, and the short files of `node` come
 * last, so that no core stands idle at the end.
 * @type {Record<string, [about: string, Step]>}
 */
const STEPS = {
  biome: ["formatting and lint of JavaScript, JSON and CSS", inOneTurn(source.checkWithBiome)],
  layers: ["import direction, intrinsics, allocation and repeatable maths", inOneTurn(source.checkLayers)],
  tsc: ["strict types", inOneTurn(source.checkTypes)],
  format: ["formatting of C", inOneTurn(source.checkCFormat)],
  ruff: ["formatting and lint of Python", inOneTurn(source.checkWithRuff)],
  generated: ["the generated files are what the source builds", inOneTurn(source.checkGenerated)],
  tidy: ["clang-tidy", source.checkWithTidy],
  "c-native": ["the C tests under AddressSanitizer and UBSan", inOneTurn(testCNatively)],
  "c-wasm": ["the C tests as wasm with SIMD", inOneTurn(testCAsWasm)],
  reference: ["scikit-learn still gives the reference values", inOneTurn(source.checkReference)],
  package: ["installing, bundling, and the same bits in every engine", testPackage],
  browser: ["the page in Chromium, Firefox and WebKit", testInBrowsers],
  node: ["the library and the command", testInNode],
};

const SLOWEST_SHOWN = 10;
const FAILURE_LINES_SHOWN = 10;

const USAGE = [
  "Usage: npm test -- [STEP...] [PATH...] [--fix]",
  "Runs the named steps, or all. Paths narrow the named steps to some files; --fix lets formatters write.\n",
  ...Object.entries(STEPS).map(([name, [about]]) => `  ${name.padEnd(11)}${about}`),
  `\n  ${"quick".padEnd(11)}${QUICK_STEPS.join(", ")}, without the slow test files`,
].join("\n");

/** @param {string[]} args */
function parse(args) {
  const quick = args.includes("quick");
  const named = Object.keys(STEPS).filter(
    (name) => args.includes(name) || (quick && QUICK_STEPS.includes(name)),
  );
  const paths = args.filter((word) => !["--fix", "quick", ...named].includes(word));
  const unknown = paths.find((path) => !existsSync(path));
  if (unknown) throw new Failure(`"${unknown}" is neither a step nor a path.\n\n${USAGE}`);
  if (paths.length > 0 && named.length === 0)
    throw new Failure(`Name a step to run on ${paths[0]}.\n\n${USAGE}`);
  if (quick && paths.length > 0)
    throw new Failure(`"quick" takes no path. Name a step to run on ${paths[0]}.`);
  const scope = {
    paths: paths.map((path) => relative(ROOT, resolve(path)).replaceAll(sep, "/")).filter(Boolean),
    fix: args.includes("--fix"),
    quick,
  };
  return { names: named.length > 0 ? named : Object.keys(STEPS), scope };
}

/**
 * Its seconds are those of its turns, added up.
 * @param {string} name
 * @param {Omit<Scope, "inTurn">} scope
 * @param {Turns} turns
 */
async function runStep(name, scope, turns) {
  const [about, step] = STEPS[name];
  let seconds = 0;
  /** @type {Scope["inTurn"]} */
  const inTurn = (job) =>
    turns.take(Object.keys(STEPS).indexOf(name), () => {
      const start = performance.now();
      return job().finally(() => (seconds += (performance.now() - start) / 1000));
    });
  try {
    const printed = await step({ ...scope, inTurn });
    console.log(`\n== ${name} passed: ${about}\n${printed ?? ""}`.trimEnd());
    return { name, passed: true, seconds };
  } catch (error) {
    console.log(`\n== ${name} FAILED: ${about}`);
    report(error);
    return { name, passed: false, seconds };
  }
}

/** @param {number} seconds */
const timed = (seconds) => `${seconds.toFixed(1).padStart(6)} s`;

function summariseFiles() {
  console.log("\nThe slowest files:");
  const slowest = finishedFiles.toSorted((a, b) => b.seconds - a.seconds).slice(0, SLOWEST_SHOWN);
  for (const { file, seconds } of slowest) console.log(`${timed(seconds)}  ${file}`);
  // The end of a long log is all that some CI services show, so it says how each file failed.
  for (const { file, failures } of finishedFiles.filter(({ failed }) => failed > 0)) {
    const lines = failures.split("\n").filter((line) => line.trim());
    console.log([`FAILED    ${file}`, ...lines.slice(0, FAILURE_LINES_SHOWN)].join("\n    "));
  }
  const total = (/** @type {"passed" | "failed"} */ name) =>
    finishedFiles.reduce((sum, file) => sum + file[name], 0);
  console.log(`tests: ${total("passed")} passed, ${total("failed")} failed`);
}

await main(async () => {
  const args = process.argv.slice(2);
  if (args.includes("--help")) return console.log(USAGE);
  const { names, scope } = parse(args);
  await installPackages();
  // No check may read a file while a formatter writes it.
  const turns = new Turns(scope.fix ? 1 : availableParallelism());
  const outcomes = await Promise.all(names.map((name) => runStep(name, scope, turns)));

  if (finishedFiles.length > 0) summariseFiles();
  console.log();
  for (const { name, passed, seconds } of outcomes) {
    console.log(`${passed ? "ok    " : "FAILED"} ${name.padEnd(10)} ${timed(seconds)}`);
  }
  const failed = outcomes.filter(({ passed }) => !passed).length;
  console.log(
    `steps: ${outcomes.length - failed} passed, ${failed} failed, in ${Math.round(process.uptime())} s`,
  );
  if (failed > 0) process.exitCode = 1;
});
