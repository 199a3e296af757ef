export * from "./calibration/index.js";
export { crossValPredict } from "./cross-predict.js";
export { crossValScore } from "./cross-val-score.js";
export { crossValidate } from "./cross-validate.js";
export { learningCurve, validationCurve } from "./curves.js";
export { correctedTTest } from "./paired-test.js";
export { permutationTestScore } from "./permutation-test.js";
export * from "./search-classes.js";
export * from "./splitters.js";
