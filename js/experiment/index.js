export { toPython } from "./python/index.js";
export { runExperiment } from "./run.js";
