// The worker's end of the pool.
import { asMatrix, modelTaskRunner } from "../background/tasks.js";
import { modelFromJSON } from "../saving/model-from-json.js";
import { taskRunner } from "../selection/fold-task.js";
import { failure } from "../selection/outcome.js";
import { adoptCore } from "../wasm/instance.js";

/**
 * Answers the pool from now on.
 * @param {{ addEventListener: MessagePort["addEventListener"], postMessage(message: unknown): void }} pool
 */
export function serveTasks(pool) {
  /** @type {Map<number, (task: any) => unknown>} */
  const runners = new Map();

  /** @param {{ job: number, shared?: any, task: any }} message */
  function answer({ job, shared, task }) {
    try {
      if (shared) {
        const runnerOf = shared.kind === "model" ? modelTaskRunner : taskRunner;
        const [model, ...variants] = [shared.model, ...(shared.variants ?? [])].map(modelFromJSON);
        runners.set(job, runnerOf({ ...shared, X: asMatrix(shared.X), model, variants }));
      }
      return { result: runners.get(job)?.(task) };
    } catch (error) {
      return { error: failure(error).error };
    }
  }

  pool.addEventListener("message", ({ data }) => {
    if (data.core) adoptCore(data.core);
    else if (data.forget) runners.delete(data.forget);
    else pool.postMessage(answer(data));
  });
  pool.addEventListener("messageerror", () => {
    throw new Error("a message could not be read");
  });
}
