import { searchScores } from "./search.js";

/** A search in a browser, and how many workers took part. */
export async function countedSearch() {
  let answeringWorkers = 0;
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", () => answeringWorkers++, { once: true });
    }
  };
  const scores = await searchScores(2);
  return { scores, answeringWorkers };
}
