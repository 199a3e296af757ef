// Searches on workers and on this thread. That it ends at all shows that idle workers do not hold the process.
import { searchScores } from "./src/search.js";

let answeringWorkers = 0;
process.on("worker", (worker) => worker.once("message", () => answeringWorkers++));

const scores = await searchScores(2);
console.log(JSON.stringify({ scores, answeringWorkers, scoresOnThisThread: await searchScores(0) }));
