export { crossValScore, permutationTestScore } from "./cross-validation.js";
export { learningCurve, validationCurve } from "./curves.js";
export * from "./search-classes.js";
export * from "./splitters.js";
