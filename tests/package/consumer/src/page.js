import { labelOrder } from "./label-order.js";
import { searchScores } from "./search.js";

async function tryEverywhere() {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const inWorker = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
  });

  let answeringWorkers = 0;
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", () => answeringWorkers++, { once: true });
    }
  };
  const scores = await searchScores(2);
  return { inPage: labelOrder(), inWorker, scores, answeringWorkers };
}

globalThis.outcome = tryEverywhere();
