// Every worker is started here, from a Blob: a page opened from disk can load no sibling file. That includes the
// workers of a lane's pool, since from disk WebKit does not let one Blob worker start another.
import { generatedData } from "../../js/inspect/index.js";

/** @type {string[]} */
let parts = [];
/** @type {string | undefined} */
let address;

/**
 * @param {string} code The bundle of web/entry/worker.js.
 * @param {string} [generatedJson] The core and the datasets, which that leaves out.
 */
export function useWorkerCode(code, generatedJson = JSON.stringify(generatedData())) {
  parts = ["const GENERATED = ", generatedJson, ";", code];
}

/** @param {"lane" | "pool"} name */
function startWorker(name) {
  address ??= URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  return new Worker(address, { name });
}

/** A lane's worker, with the pool that it asks for in worker/spawn-through-page.js. */
export class LaneWorker {
  #worker = startWorker("lane");
  /** @type {Set<Worker>} */
  #pool = new Set();

  /** @param {{ onMessage(message: any): void, onFailure(): void }} events */
  constructor({ onMessage, onFailure }) {
    this.#worker.onmessage = ({ data, ports: [tasks, control] }) =>
      data === "spawn" ? this.#addToPool(tasks, control) : onMessage(data);
    this.#worker.onerror = onFailure;
  }

  /**
   * @param {MessagePort} tasks Goes to the new worker, so that its tasks never wait for this thread.
   * @param {MessagePort} control Tells the lane of a failure. A message on it ends the worker.
   */
  #addToPool(tasks, control) {
    const worker = startWorker("pool");
    worker.postMessage(null, [tasks]);
    worker.onerror = (event) => {
      event.preventDefault();
      control.postMessage(event.message || "it could not start");
    };
    control.onmessage = () => {
      worker.terminate();
      control.close();
      this.#pool.delete(worker);
    };
    this.#pool.add(worker);
  }

  /** @param {unknown} message */
  postMessage(message) {
    this.#worker.postMessage(message);
  }

  terminate() {
    // What is already on its way from this worker must not be taken for its successor's.
    this.#worker.onmessage = this.#worker.onerror = null;
    for (const worker of [this.#worker, ...this.#pool]) worker.terminate();
  }
}
