export { GaussianProcessClassifier } from "./gaussian-process-classifier.js";
export { GaussianProcessRegressor } from "./gaussian-process-regressor.js";
