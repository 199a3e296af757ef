// `npm run bench [-- NAME... OPTIONS]`. docs/performance.md gives the method.
import { parseArgs } from "node:util";
import { installPackages } from "../scripts/lib/packages.js";
import { Failure, main } from "../scripts/lib/process.js";
import { readText, writeText } from "../scripts/lib/project.js";

/** @import { Workload } from "./workloads.js" */

const ENGINES = ["node", "native", "numpy", "chromium", "scalar", "js", "workers"];
const QUICK_ENGINES = ["node", "native"];
const DOCS = "docs/performance.md";
const FIGURES = /(?<=<!-- figures -->\n).*(?=<!-- \/figures -->)/s;

/** @param {Record<string, Workload[]>} groups */
const usage = (groups) =>
  [
    "Usage: npm run bench -- [NAME...] [--engines LIST] [--slow] [--cpu-time] [--docs]\n",
    "A NAME is a workload, a group, or `page`. With none, everything runs, in every engine.",
    `  --engines  all, or some of ${ENGINES.join(",")}. With names, the default is ${QUICK_ENGINES.join(",")}`,
    "  --slow     also run the workloads marked *",
    "  --cpu-time count processor time, for a busy machine. Not for Chromium or workers",
    `  --docs     put the report of a full run into ${DOCS}\n`,
    ...Object.entries(groups).map(
      ([group, workloads]) =>
        `${group}: ${workloads.map(({ name, slow }) => name + (slow ? "*" : "")).join(" ")}`,
    ),
  ].join("\n");

/** @param {Record<string, Workload[]>} groups */
function readArguments(groups) {
  const flag = /** @type {const} */ ({ type: "boolean" });
  const options = {
    engines: /** @type {const} */ ({ type: "string" }),
    slow: flag,
    "cpu-time": flag,
    docs: flag,
    help: flag,
  };
  const { values, positionals: names } = parseArgs({ options, allowPositionals: true, strict: false });
  const chosen = String(values.engines ?? (names.length > 0 ? QUICK_ENGINES : "all"));
  const engines = chosen === "all" ? ENGINES : ["node", ...chosen.split(",")];
  const known = [
    "page",
    ...Object.entries(groups).flatMap(([group, rows]) => [group, ...rows.map(({ name }) => name)]),
  ];
  const unknown = [
    ...names.filter((name) => !known.includes(name)),
    ...engines.filter((name) => !ENGINES.includes(name)),
    ...Object.keys(values).filter((name) => !Object.hasOwn(options, name)),
  ];
  if (unknown.length > 0) throw new Failure(`The benchmark has no "${unknown[0]}".\n\n${usage(groups)}`);

  const cpuTime = Boolean(values["cpu-time"]);
  if (cpuTime && engines.some((name) => name === "chromium" || name === "workers")) {
    throw new Failure("--cpu-time cannot time Chromium or workers. Leave them out with --engines.");
  }

  if (values.docs && (names.length > 0 || chosen !== "all")) {
    throw new Failure(
      "--docs replaces every figure, so it needs a full run. Give no names and no --engines.",
    );
  }

  /** @param {string} group */
  const asked = (group) => names.length === 0 || names.includes(group);
  const workloads = Object.entries(groups).flatMap(([group, rows]) =>
    rows.filter(({ name, slow }) => names.includes(name) || (asked(group) && (values.slow || !slow))),
  );
  const page = names.includes("page") || (names.length === 0 && engines.includes("chromium"));
  return { workloads, settings: { engines, cpuTime }, page, docs: values.docs, help: values.help };
}

/** @returns {Promise<import("./report.js").Latency[]>} */
async function measurePage() {
  const { buildPage } = await import("../scripts/build-page.js");
  await buildPage();
  const { default: measure } = await import("./page.js");
  return measure();
}

await main(async () => {
  await installPackages();
  // These need the packages.
  const { GROUPS } = await import("./workloads.js");
  const { race } = await import("./race.js");
  const { markdownReport } = await import("./report.js");

  const { workloads, settings, page, docs, help } = readArguments(GROUPS);
  if (help) return console.log(usage(GROUPS));
  const results = [];
  for (const [index, workload] of workloads.entries()) {
    console.error(`[${index + 1}/${workloads.length}, ${process.uptime().toFixed(0)} s] ${workload.name}`);
    results.push(await race(workload, settings));
  }
  /** @type {unknown} */
  let pageError;
  const latencies = await (page ? measurePage() : Promise.resolve([])).catch((error) => {
    pageError = error;
    return [];
  });

  const report = markdownReport(results, latencies);
  console.log(`\n${report}`);
  if (pageError) throw pageError;
  if (results.some(({ faults }) => faults.length > 0))
    throw new Failure("\nA workload gave a wrong answer or failed.");
  if (docs)
    writeText(
      DOCS,
      (readText(DOCS) ?? "").replace(FIGURES, () => `\n${report}\n\n`),
    );
});
