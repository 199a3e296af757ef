import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { WORKER_SOURCE } from "../generated/worker.js";

export const availableCores = availableParallelism;

/** @type {import("./pool.js").Spawn} */
export function spawnWorker({ onMessage, onFailure }) {
  const source = `globalThis.self = require("node:worker_threads").parentPort;\n${WORKER_SOURCE}`;
  // The parent's flags stay behind: with --input-type=module, for one, the script would have no `require`.
  const worker = new Worker(source, { eval: true, execArgv: [] });
  worker.on("message", onMessage);
  worker.on("error", (error) => onFailure(error.message));
  worker.on("exit", (code) => onFailure(`exit code ${code}`));
  return {
    post: (message) => worker.postMessage(message),
    keepAlive: (isAwaited) => (isAwaited ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
}
