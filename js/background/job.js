import { Matrix } from "../core/matrix.js";
import { runTasks } from "../parallel/run.js";
import { savedOrNull } from "./portable.js";
import { modelTaskRunner } from "./tasks.js";

/**
 * @import { Job, ModelTask } from "./tasks.js"
 * @typedef {{ workers: number, signal: AbortSignal | null }} Running
 */

/**
 * Does one model's tasks on the workers.
 * @template {{ task: ModelTask }} Entry
 * @param {Omit<Job, "X"> & Partial<Job>} given
 * @param {Iterable<Entry>} entries
 * @param {(entry: Entry, result: any) => void} onResult
 * @param {Running} running
 */
export function runJob(given, entries, onResult, { workers, signal }) {
  const job = { X: new Matrix(0, 0), ...given };
  return runTasks({
    entries,
    shared() {
      const model = savedOrNull(job.model);
      return model && { ...job, kind: "model", model };
    },
    runHere: modelTaskRunner(job),
    onResult,
    workers,
    signal,
  });
}

/**
 * @param {Job} job
 * @param {ModelTask[]} tasks
 * @param {Running} running
 * @returns {Promise<any[]>} In the order of the tasks.
 */
export async function resultsOf(job, tasks, running) {
  /** @type {unknown[]} */
  const results = tasks.map(() => null);
  const entries = tasks.map((task, place) => ({ task, place }));
  await runJob(job, entries, ({ place }, result) => results.splice(place, 1, result), running);
  return results;
}
