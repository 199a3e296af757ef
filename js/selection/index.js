export * from "./calibration/index.js";
export { crossValPredict } from "./cross-predict.js";
export { crossValidate } from "./cross-validate.js";
export { crossValScore, permutationTestScore } from "./cross-validation.js";
export { learningCurve, validationCurve } from "./curves.js";
export { correctedTTest } from "./paired-test.js";
export * from "./search-classes.js";
export * from "./splitters.js";
