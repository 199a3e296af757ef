// Runs one workload: its contenders take turns, so that a slow spell of the machine falls on all of them.
import { ENGINES } from "./engines.js";
import { PEAK } from "./workloads.js";

/** @import { Contender } from "./engines.js" */
/** @import { Turn } from "./timing.js" */
/** @import { Workload } from "./workloads.js" */

/**
 * @typedef {object} Result
 * @property {Workload} workload
 * @property {Record<string, number>} seconds The best time of each contender.
 * @property {import("./child.js").Memory} [memory]
 * @property {string[]} versions
 * @property {string[]} faults Wrong answers and errors.
 *
 * @typedef {{ engines: string[], cpuTime: boolean }} Settings As given on the command line.
 */

/** Every other contender is the library itself, and must give the same bits. */
const PEERS = ["native", "numpy", "js"];
const MOST_TURNS = 5;
/** A contender drops out once it has had two turns and this much time. */
const ENOUGH_SECONDS = 2.5;
/** A single run this long is a fair measure by itself. */
const LONG_SECONDS = 5;
/** Of the compared labels, this share may differ: rows on the boundary, where SMO stops at its `tol`. */
const LABEL_SHARE = 0.01;

/**
 * @param {Workload} workload
 * @param {Settings} settings
 */
function implementations(workload, { engines, cpuTime }) {
  const { data, targets = {} } = workload;
  /** @param {keyof typeof ENGINES} engine @param {string} [name] */
  const implementation = (engine, name = engine, task = workload) => ({
    name,
    start: () => ENGINES[engine]({ workload: task, cpuTime }),
  });
  if (data.kind === "none") {
    const hosts = /** @type {const} */ (["node", "chromium"]).filter((name) => engines.includes(name));
    return [
      ...hosts.flatMap((engine) => [implementation(engine), implementation(engine, `${engine}Peak`, PEAK)]),
      ...(engines.includes("native") ? [implementation("native")] : []),
    ];
  }
  const workers = engines.includes("workers") && targets.workers !== undefined;
  const wanted = {
    node: true,
    native: engines.includes("native"),
    numpy: engines.includes("numpy") && workload.sharedInNumPy,
    chromium: engines.includes("chromium") && !workload.large,
    scalar: engines.includes("scalar") && targets.native !== undefined && !workload.large,
    js: engines.includes("js") && targets.js !== undefined,
    oneWorker: workers,
    twoWorkers: workers,
  };
  const names = /** @type {(keyof typeof wanted)[]} */ (Object.keys(wanted));
  return [
    ...names.filter((name) => wanted[name]).map((name) => implementation(name)),
    ...(workload.builtIn
      ? [implementation("node", "builtIn", { ...workload, steps: workload.builtIn })]
      : []),
  ];
}

/**
 * The largest difference, as a share of the largest value or of 1. NaN, which JSON carries as null, is never close.
 * @param {number[]} got @param {number[]} want
 */
function distance(got, want) {
  if (got.length !== want.length || ![...got, ...want].every(Number.isFinite)) return Infinity;
  const largest = want.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  return want.reduce((most, value, i) => Math.max(most, Math.abs(got[i] - value)), 0) / largest;
}

/**
 * What is wrong with a contender's answer, given ours in Node.
 * @param {Workload} workload @param {string} name @param {Turn} turn @param {Turn} ours
 */
export function faultOf({ data, tolerance, peerSteps }, name, { answer, labels = [] }, ours) {
  if (data.kind === "none")
    return distance(answer, [0]) <= tolerance ? undefined : `its residual is ${answer}`;
  if (answer.length === 0) {
    const unequal = labels.filter((label, i) => label !== ours.labels?.[i]).length;
    return labels.length > 0 && unequal <= LABEL_SHARE * labels.length
      ? undefined
      : `${unequal} labels differ`;
  }
  const allowed = PEERS.includes(name) ? tolerance : 0;
  if (peerSteps && PEERS.includes(name) && ours.answer[0] <= answer[0]) return undefined;
  const gap = distance(ours.answer, answer);
  return gap <= allowed
    ? undefined
    : `its answer is ${gap.toPrecision(2)} from ours in Node, not within ${allowed}`;
}

/** @param {number[]} times The seconds that each of its turns took. */
function wantsTurn(times) {
  const spent = times.reduce((sum, time) => sum + time, 0);
  return times.length < MOST_TURNS && spent < (times.length < 2 ? LONG_SECONDS : ENOUGH_SECONDS);
}

/** @param {Workload} workload @param {Settings} settings @returns {Promise<Result>} */
export async function race(workload, settings) {
  /** @type {Result} */
  const result = { workload, seconds: {}, versions: [], faults: [] };
  /** @type {{ name: string, contender: Contender, times: number[] }[]} */
  const field = [];
  /** @type {Record<string, Turn>} */
  const latest = {};
  try {
    for (const { name, start } of implementations(workload, settings)) {
      const contender = await start();
      field.push({ name, contender, times: [] });
      // Before the others start: a workload that the library cannot run then fails at once.
      if (name === "node" && workload.data.kind !== "none") result.memory = await contender.memory?.();
    }
    for (let round = 0; round < MOST_TURNS; round++) {
      for (const { name, contender, times } of field.filter(({ times }) => wantsTurn(times))) {
        const start = performance.now();
        latest[name] = await contender.turn();
        times.push((performance.now() - start) / 1000);
        result.seconds[name] = Math.min(result.seconds[name] ?? Infinity, latest[name].seconds);
      }
    }
    for (const [name, turn] of Object.entries(latest)) {
      const fault = faultOf(workload, name, turn, latest.node);
      if (fault) result.faults.push(`${name}: ${fault}`);
    }
  } catch (error) {
    result.faults.push(/** @type {Error} */ (error).message);
  }
  result.versions = field.flatMap(({ contender }) => contender.version ?? []);
  await Promise.all(field.map(({ contender }) => contender.stop()));
  return result;
}
