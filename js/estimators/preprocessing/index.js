export { OneHotEncoder } from "./one-hot-encoder.js";
export { PolynomialFeatures } from "./polynomial-features.js";
export { SelectKBest } from "./select-k-best.js";
export { SimpleImputer } from "./simple-imputer.js";
