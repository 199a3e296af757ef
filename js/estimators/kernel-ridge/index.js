export { KernelRidge } from "./kernel-ridge.js";
export { KernelRidgeClassifier } from "./kernel-ridge-classifier.js";
