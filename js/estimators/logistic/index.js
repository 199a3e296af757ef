export { DescentLogisticRegression } from "./descent-logistic-regression.js";
export { KernelLogisticRegression } from "./kernel-logistic-regression.js";
export { LogisticRegression } from "./logistic-regression.js";
