export { BayesSearchCV } from "./bayes.js";
export { HalvingGridSearchCV, HalvingRandomSearchCV } from "./halving.js";
export { GridSearchCV, RandomizedSearchCV } from "./searches.js";
