export { crossValScore, permutationTestScore } from "./cross-validation.js";
export { learningCurve, validationCurve } from "./curves.js";
export { GridSearchCV, RandomizedSearchCV } from "./searches.js";
export * from "./splitters.js";
