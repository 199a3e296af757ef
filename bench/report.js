// Turns results into Markdown that also reads well in a terminal.

import { availableParallelism, cpus, type } from "node:os";
import { table as markdownTable } from "../scripts/lib/markdown.js";
import { OPERATIONS } from "./kernels.js";
import { peerName } from "./peers/javascript.js";
import { GROUPS, PEAK } from "./workloads.js";

/** @import { Result } from "./race.js" */
/** @typedef {{ name: string, what: string, milliseconds: number, targetMilliseconds: number }} Latency */
/** @typedef {Record<string, string | undefined>} Row */

/** The 128 MiB instance that the library may keep for its next call, and room for compiled code. */
const MOST_KEPT_BYTES = 150e6;

/** @param {number} value */
const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

/** A contender that did not run gives NaN or nothing, and an empty cell. @param {(value: number) => string} format */
const cell = (format) => (/** @type {number | undefined} */ value) =>
  value === undefined || Number.isNaN(value) ? undefined : format(value);

const time = cell((seconds) => (seconds < 1 ? `${figure(seconds * 1000)} ms` : `${figure(seconds)} s`));
const ratio = cell((value) => `${figure(value)}x`);
const percent = cell((share) => `${(100 * share).toFixed(0)}%`);
const megabytes = cell((bytes) => `${Math.max(0, bytes / 1e6).toFixed(0)} MB`);
const bound = cell(String);

/** Leaves out columns with nothing in them. @param {string} title @param {Row[]} rows */
function table(title, rows) {
  if (rows.length === 0) return [];
  const names = Object.keys(rows[0]).filter((name) => rows.some((row) => row[name]));
  const body = rows.map((row) => names.map((name) => row[name] ?? ""));
  return [`### ${title}`, markdownTable(names, body)];
}

/** @param {Result} result @returns {Row} */
const speedRow = ({ workload, seconds }) => ({
  Workload: workload.name,
  What: workload.what,
  Node: time(seconds.node),
  Chromium: time(seconds.chromium),
  Native: time(seconds.native),
  "Node vs native": ratio(seconds.native / seconds.node),
  "Chromium vs native": ratio(seconds.native / seconds.chromium),
  Target: bound(workload.targets?.native),
  "SIMD gain": ratio(seconds.scalar / seconds.node),
});

/** @param {Result} result @returns {Row} */
const formulaRow = (result) => ({
  ...speedRow(result),
  "Node vs built-in": ratio(result.seconds.builtIn / result.seconds.node),
});

/** @param {Result} result @returns {Row} */
const sharedWorkRow = ({ workload, seconds }) => ({
  Workload: workload.name,
  NumPy: time(seconds.numpy),
  "NumPy vs native": ratio(seconds.native / seconds.numpy),
  "Node vs NumPy": ratio(seconds.numpy / seconds.node),
});

/** @param {Result} result @returns {Row} */
const peerRow = ({ workload, seconds }) => ({
  Workload: workload.name,
  Peer: peerName(workload),
  "Its time": time(seconds.js),
  "Node vs peer": ratio(seconds.js / seconds.node),
  Target: bound(workload.targets?.js),
});

/** @param {Result} result @returns {Row} */
const workersRow = ({ workload, seconds }) => ({
  Workload: workload.name,
  "One worker": time(seconds.oneWorker),
  "Two workers": time(seconds.twoWorkers),
  Gain: ratio(seconds.oneWorker / seconds.twoWorkers),
  Target: bound(workload.targets?.workers),
});

/** @param {Result} result @returns {Row} */
const memoryRow = ({ workload: { name, targets }, memory }) => ({
  Workload: name,
  "Wasm peak": megabytes(memory?.coreBytes || undefined),
  "Wasm limit": megabytes(targets?.coreBytes),
  "Process peak": megabytes(memory?.processBytes),
  "Process limit": megabytes(targets?.processBytes),
  "Kept afterwards": megabytes(memory?.keptBytes),
});

/** GFLOP/s of a kernel and of the peak, in each engine that ran it. @param {Result} result */
const rates = ({ workload: { task, data }, seconds }) =>
  Object.entries({ node: "Node", chromium: "Chromium" })
    .filter(([engine]) => task in OPERATIONS && engine in seconds)
    .map(([engine, title]) => ({
      title,
      rate: OPERATIONS[task](data.n) / seconds[engine] / 1e9,
      peak: OPERATIONS.peak(PEAK.data.n) / seconds[`${engine}Peak`] / 1e9,
      versusNative: seconds.native / seconds[engine],
    }));

/** @param {Result} result @returns {Row[]} */
const kernelRows = (result) =>
  rates(result).map(({ title, rate, peak, versusNative }) => ({
    Kernel: result.workload.what,
    Engine: title,
    "GFLOP/s": figure(rate),
    Peak: figure(peak),
    Share: percent(rate / peak),
    Target: percent(result.workload.targets?.share),
    "Vs native": ratio(versusNative),
  }));

/** @param {Latency} latency @returns {Row} */
const latencyRow = ({ name, what, milliseconds, targetMilliseconds }) => ({
  Workload: name,
  What: what,
  Time: time(milliseconds / 1000),
  Target: time(targetMilliseconds / 1000),
});

/** The targets that a result misses; without one, being slower than scikit-learn counts. @param {Result} result */
function shortfalls(result) {
  const { workload, seconds, memory } = result;
  const {
    native = 1,
    js = 0,
    builtIn = 0,
    workers = 0,
    share = 0,
    coreBytes,
    processBytes,
  } = workload.targets ?? {};
  /** @type {(what: string, value: number, least: number, format?: typeof ratio) => string[]} */
  const atLeast = (what, value, least, format = ratio) =>
    value < least ? [`${what} is ${format(value)}, under ${format(least)}`] : [];
  /** @type {(what: string, bytes?: number, most?: number) => string[]} */
  const atMost = (what, bytes = 0, most = Infinity) =>
    bytes > most ? [`${what} is ${megabytes(bytes)}, over ${megabytes(most)}`] : [];
  return [
    ...atLeast("Node vs native", seconds.native / seconds.node, native),
    ...atLeast("Chromium vs native", seconds.native / seconds.chromium, native),
    ...atLeast("Node vs the JavaScript peer", seconds.js / seconds.node, js),
    ...atLeast("Node vs the built-in kernel", seconds.builtIn / seconds.node, builtIn),
    ...atLeast("the gain of two workers", seconds.oneWorker / seconds.twoWorkers, workers),
    ...rates(result).flatMap(({ title, rate, peak }) =>
      atLeast(`the share in ${title}`, rate / peak, share, percent),
    ),
    ...atMost("wasm memory", memory?.coreBytes, coreBytes),
    ...atMost("the process", memory?.processBytes, processBytes),
    ...atMost("the memory kept afterwards", memory?.keptBytes, MOST_KEPT_BYTES),
  ].map((text) => `${workload.name}: ${text}`);
}

/** @param {string} title @param {string[]} items */
const list = (title, items) =>
  items.length > 0 ? [`### ${title}`, items.map((item) => `- ${item}`).join("\n")] : [];

/** A workload with a wrong answer gets no figures. @param {Result[]} results @param {Latency[]} latencies */
export function markdownReport(results, latencies) {
  const sound = results.filter(({ faults }) => faults.length === 0);
  /** @param {keyof typeof GROUPS} group */
  const inGroup = (group) => sound.filter(({ workload }) => GROUPS[group].includes(workload));
  const versions = new Set([
    `Node ${process.versions.node}`,
    ...results.flatMap((result) => result.versions),
  ]);
  const late = latencies.filter(({ milliseconds, targetMilliseconds }) => milliseconds > targetMilliseconds);
  return [
    `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${type()}. ${[...versions].join("; ")}.`,
    ...table("Against native scikit-learn", inGroup("headline").map(speedRow)),
    ...table(
      "Against NumPy that shares the same work",
      sound.filter(({ seconds }) => seconds.numpy).map(sharedWorkRow),
    ),
    ...table("Against JavaScript libraries", sound.filter(({ seconds }) => seconds.js).map(peerRow)),
    ...table("Workers", sound.filter(({ seconds }) => seconds.twoWorkers).map(workersRow)),
    ...table("Against the peak", inGroup("kernels").flatMap(kernelRows)),
    ...table("Other sizes, kernels and models", inGroup("general").map(speedRow)),
    ...table("Hard SVMs (scikit-learn is stopped before it converges)", inGroup("hard-svm").map(speedRow)),
    ...table("Formulas (matrices at n=2000, d=30)", inGroup("formulas").map(formulaRow)),
    ...table("Growth", inGroup("growth").map(speedRow)),
    ...table("Memory in Node", [...inGroup("headline"), ...inGroup("growth")].map(memoryRow)),
    ...table("The page, in Chromium", latencies.map(latencyRow)),
    ...list("Short of a target, or slower than native", [
      ...sound.flatMap(shortfalls),
      ...late.map(
        ({ name, milliseconds, targetMilliseconds }) =>
          `${name}: ${figure(milliseconds)} ms, over ${targetMilliseconds} ms`,
      ),
    ]),
    ...list(
      "Wrong answers and errors",
      results.flatMap(({ workload, faults }) => faults.map((fault) => `${workload.name}: ${fault}`)),
    ),
  ].join("\n\n");
}
