// Our side of a workload, in whichever engine loads this file.
import { adoptCore } from "../js/wasm/instance.js";
import { kernelJob } from "./kernels.js";
import { ourJob } from "./ours.js";
import { wallClock } from "./timing.js";

export { takeTurn } from "./timing.js";

/**
 * @typedef {object} Order
 * @property {import("./workloads.js").Workload} workload
 * @property {string} [wasm] In base 64: a build to run instead of the committed one.
 * @property {number} [workers]
 * @property {boolean} [jsPeer]
 * @property {boolean} [cpuTime]
 */

/** @param {Order} order @param {import("./timing.js").Clock} [clock] */
export function prepareJob({ workload, wasm, workers }, clock = wallClock) {
  if (!wasm) return ourJob(workload, workers);
  const module = new WebAssembly.Module(Uint8Array.from(atob(wasm), (byte) => byte.charCodeAt(0)));
  if (workload.data.kind === "none") return kernelJob(workload, module, clock);
  adoptCore(module);
  return ourJob(workload, workers);
}
