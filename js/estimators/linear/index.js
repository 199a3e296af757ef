export { LinearRegression } from "./linear-regression.js";
export { Ridge } from "./ridge.js";
export { RidgeClassifier } from "./ridge-classifier.js";
