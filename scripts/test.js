// `npm test [-- STEP... PATH... --fix]`: obtains what the checks need, and runs them.
import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import * as source from "./checks/source.js";
import * as suites from "./checks/suites.js";
import { installPackages } from "./lib/packages.js";
import { Failure, main, report } from "./lib/process.js";
import { ROOT } from "./lib/project.js";

/** @import { Scope } from "./checks/scope.js" */

/** In the order they run, the quick ones first. @type {Record<string, [about: string, (scope: Scope) => Promise<void>]>} */
const STEPS = {
  biome: ["formatting and lint of JavaScript, JSON and CSS", source.checkWithBiome],
  layers: ["import direction, intrinsics, allocation and repeatable maths", source.checkLayers],
  tsc: ["strict types", source.checkTypes],
  format: ["formatting of C", source.checkCFormat],
  ruff: ["formatting and lint of Python", source.checkWithRuff],
  generated: ["the generated files are what the source builds", source.checkGenerated],
  tidy: ["clang-tidy", source.checkWithTidy],
  "c-native": ["the C tests under AddressSanitizer and UBSan", suites.testCNatively],
  "c-wasm": ["the C tests as wasm with SIMD", suites.testCAsWasm],
  reference: ["scikit-learn still gives the reference values", suites.checkReference],
  node: ["the library and the command", suites.testInNode],
  browser: ["the page in Chromium and Firefox", suites.testInBrowsers],
  package: ["installing, bundling, and the same bits in every engine", suites.testPackage],
};

const USAGE = [
  "Usage: npm test -- [STEP...] [PATH...] [--fix]",
  "Runs the named steps, or all. Paths narrow the named steps to some files; --fix lets formatters write.\n",
  ...Object.entries(STEPS).map(([name, [about]]) => `  ${name.padEnd(11)}${about}`),
].join("\n");

/** @param {string[]} args */
function parse(args) {
  const named = Object.keys(STEPS).filter((name) => args.includes(name));
  const paths = args.filter((word) => word !== "--fix" && !named.includes(word));
  const unknown = paths.find((path) => !existsSync(path));
  if (unknown) throw new Failure(`"${unknown}" is neither a step nor a path.\n\n${USAGE}`);
  if (paths.length > 0 && named.length === 0)
    throw new Failure(`Name a step to run on ${paths[0]}.\n\n${USAGE}`);
  const scope = {
    paths: paths.map((path) => relative(ROOT, resolve(path)).replaceAll(sep, "/")).filter(Boolean),
    fix: args.includes("--fix"),
  };
  return { names: named.length > 0 ? named : Object.keys(STEPS), scope };
}

/** @param {string} name @param {Scope} scope */
async function runStep(name, scope) {
  const [about, step] = STEPS[name];
  console.log(`\n== ${name}: ${about}`);
  const start = performance.now();
  const passed = await step(scope).then(
    () => true,
    (error) => {
      report(error);
      return false;
    },
  );
  return { name, passed, seconds: (performance.now() - start) / 1000 };
}

await main(async () => {
  const args = process.argv.slice(2);
  if (args.includes("--help")) return console.log(USAGE);
  const { names, scope } = parse(args);
  await installPackages();
  const outcomes = [];
  for (const name of names) outcomes.push(await runStep(name, scope));

  console.log();
  for (const { name, passed, seconds } of outcomes) {
    console.log(`${passed ? "ok    " : "FAILED"} ${name.padEnd(10)} ${seconds.toFixed(1).padStart(6)} s`);
  }
  const failed = outcomes.filter(({ passed }) => !passed).length;
  console.log(`steps: ${outcomes.length - failed} passed, ${failed} failed`);
  if (failed > 0) process.exitCode = 1;
});
