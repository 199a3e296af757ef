export { ColumnTransformer } from "./column-transformer.js";
export { FixedThresholdClassifier } from "./fixed-threshold-classifier.js";
export { Pipeline } from "./pipeline.js";
export { TransformedTargetRegressor } from "./transformed-target-regressor.js";
