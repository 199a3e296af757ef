// Calls kernels.c, whose functions time themselves so that filling and checking their matrices is left out.
import { commit, MEMORY_LIMIT } from "../js/wasm/instance.js";

/** @import { Workload } from "./workloads.js" */

/** Floating-point operations of each task, by its size. @type {Record<string, (n: number) => number>} */
export const OPERATIONS = { peak: (n) => 24 * n, gemm: (n) => 2 * n ** 3, cholesky: (n) => n ** 3 / 3 };

/**
 * @param {Workload} workload
 * @param {WebAssembly.Module} module
 * @param {import("./timing.js").Clock} now
 * @returns {import("./timing.js").Job}
 */
export function kernelJob({ task, data }, module, now) {
  const host = {
    commit: (/** @type {number} */ end) => commit(memory, end),
    now,
  };
  const { exports } = new WebAssembly.Instance(module, { host });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const core = /** @type {Record<string, (...args: number[]) => number>} */ (exports);
  core._initialize();
  const arena = Math.ceil(core.heap_start() / 64) * 64;
  const [outcome, scratch] = [arena + 64, arena + 128];
  return {
    run() {
      core.open_arena(arena, scratch, MEMORY_LIMIT - scratch, 0);
      const status = core[`bench_${task}`](arena, data.n, outcome);
      if (status !== 0) throw new Error(`bench_${task} failed with status ${status}.`);
      return [...new Float64Array(memory.buffer, outcome, 2)];
    },
    seconds: ([seconds]) => seconds,
    answer: ([, residual]) => [residual],
  };
}
