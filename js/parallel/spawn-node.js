import { availableParallelism } from "node:os";
import { startWorker } from "./start/index.js";

export { needsFile } from "./start/index.js";

export const availableCores = availableParallelism;

/** @type {import("./pool.js").Spawn} */
export function spawnWorker({ onMessage, onFailure, onNoStart }) {
  /** @type {import("node:worker_threads").Worker} */
  const worker = startWorker();
  worker.on("message", onMessage);
  worker.on("error", (/** @type {NodeJS.ErrnoException} */ { code, message }) =>
    (code?.endsWith("MODULE_NOT_FOUND") ? onNoStart : onFailure)(message),
  );
  worker.on("exit", (code) => onFailure(`exit code ${code}`));
  return {
    post: (message) => worker.postMessage(message),
    keepAlive: (isAwaited) => (isAwaited ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
}
