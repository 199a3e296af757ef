export { runExperiment } from "./run.js";
