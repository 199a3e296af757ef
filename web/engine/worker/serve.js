// The worker's end of a lane: answers each request with the task of that name.
import { KernelscopeError, nextTask, toWarning } from "../../../js/inspect/index.js";
import { fromKey } from "../../shared/keys.js";
import { workAhead } from "./ahead.js";
import { Run } from "./run.js";
import { bestOf } from "./search.js";

/**
 * @typedef {Map<string, (run: Run, options: any, work: Work) => unknown>} Tasks
 *
 * @typedef {object} Work
 * @property {AbortSignal} signal
 * @property {(progress: number, data?: unknown) => void} report Sends the share done and, if given, data to draw now.
 * @property {() => Promise<void>} pause Lets other jobs and a cancellation in; throws if cancelled.
 */

/** @type {Map<number, object>} */
const tables = new Map();
/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {any} error */
function describe(error) {
  if (error instanceof KernelscopeError) return toWarning(error);
  console.error(error);
  return { code: "internal", message: `Something went wrong (${error?.message}). Please report this.` };
}

/**
 * @param {Tasks} tasks
 * @param {import("../lane.js").Request} request
 * @param {Work} work
 */
export async function answer(tasks, { compute, experiment, options, unsealed }, work) {
  let run = new Run(experiment, unsealed);
  if (options.model === "best") run = await bestOf(run, work);
  if (options.params) run = run.with(options.params);
  run = run.as(options);
  // A task that is about a search has no use for the model as it stands.
  if (experiment.steps?.length && (options.model === "best" || !experiment.search)) await workAhead(run);
  return tasks.get(compute)?.(run, options, work);
}

/**
 * @param {Tasks} tasks
 * @param {MessageEvent} message From a lane.
 */
export async function serveCharts(tasks, { data: { id, cancel, requests, added, dropped } }) {
  if (cancel) return running.get(id)?.abort();
  for (const [number, table] of added) tables.set(number, table);
  for (const number of dropped) tables.delete(number);
  for (const request of requests) request.experiment = fromKey(request.experiment, tables);
  const stopper = new AbortController();
  const { signal } = stopper;
  running.set(id, stopper);
  postMessage({ id, started: true });
  for (const [index, request] of requests.entries()) {
    if (signal.aborted) break;
    /** @type {Work} */
    const work = {
      signal,
      report: (progress, data) => postMessage({ id, index, partial: true, progress, data }),
      pause: () => nextTask().then(() => signal.throwIfAborted()),
    };
    try {
      postMessage({ id, index, data: await answer(tasks, request, work) });
    } catch (error) {
      if (!signal.aborted) postMessage({ id, index, error: describe(error) });
    }
  }
  running.delete(id);
  postMessage({ id, ended: true });
}
