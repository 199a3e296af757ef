import { countedSearch } from "./counted-search.js";
import { labelOrder } from "./label-order.js";

async function tryEverywhere() {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const inWorker = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
  });

  return { inPage: labelOrder(), inWorker, ...(await countedSearch()) };
}

globalThis.outcome = tryEverywhere();
