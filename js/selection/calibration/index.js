export { CalibratedClassifierCV } from "./calibrated-classifier.js";
export { TunedThresholdClassifierCV } from "./tuned-threshold-classifier.js";
