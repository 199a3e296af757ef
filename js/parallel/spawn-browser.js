import { startWorker } from "./start/index.js";

export { needsFile } from "./start/index.js";

export const availableCores = () => navigator.hardwareConcurrency || 2;

/** @type {import("./pool.js").Spawn} */
export function spawnWorker({ onMessage, onFailure, onNoStart }) {
  /** @type {Worker} */
  const worker = startWorker();
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    if (event.message) onFailure(event.message);
    else onNoStart("it could not start");
  };
  return {
    post: (message) => worker.postMessage(message),
    keepAlive() {},
    terminate: () => worker.terminate(),
  };
}
