// The public library. What this file exports is supported for good; tests/library/exports.test.js lists it.
export { fitAsync } from "./background/fit.js";
export { predictAsync } from "./background/predict.js";
export { KernelscopeError } from "./core/errors.js";
export { Matrix } from "./core/matrix.js";
export { RandomState } from "./core/random-state.js";
export * from "./data/index.js";
export * from "./estimators/index.js";
export { checkKernel, kernelMatrix } from "./estimators/kernels/index.js";
export { decisionSurface } from "./estimators/surface.js";
export * from "./experiment/index.js";
export * from "./metrics/index.js";
export { modelFromJSON } from "./saving/model-from-json.js";
export * from "./selection/index.js";
export * from "./tables/index.js";
