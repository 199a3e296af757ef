// A classic worker from a Blob: the one kind that needs no file for a bundler to find, and starts from file://.
import { WORKER_SOURCE } from "../generated/worker.js";

/** @type {string | undefined} */
let sourceUrl;
let makeUrl = () => URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/**
 * Runs workers from another script, which must call `serveTasks`. A bundle that holds the library already can
 * then leave out js/generated/worker.js.
 * @param {() => string} urlOf Asked when the first worker starts.
 */
export function useWorkerSource(urlOf) {
  makeUrl = urlOf;
}

export const availableCores = () => navigator.hardwareConcurrency || 2;

/** @type {import("./pool.js").Spawn} */
export function spawnWorker({ onMessage, onFailure }) {
  sourceUrl ??= makeUrl();
  const worker = new Worker(sourceUrl);
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(event.message || "it could not start");
  };
  return {
    post: (message) => worker.postMessage(message),
    keepAlive() {},
    terminate: () => worker.terminate(),
  };
}
