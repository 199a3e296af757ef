export { ColumnTransformer } from "./column-transformer.js";
export { Pipeline } from "./pipeline.js";
