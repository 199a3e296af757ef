export { predictRecords } from "./predict.js";
export { toPython } from "./python/index.js";
export { runExperiment } from "./run.js";
