export { ElasticNet } from "./elastic-net.js";
export { LinearRegression } from "./linear-regression.js";
export { LinearSVC } from "./linear-svc.js";
export { Ridge } from "./ridge.js";
export { RidgeClassifier } from "./ridge-classifier.js";
