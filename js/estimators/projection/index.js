export { KernelFeatures } from "./kernel-features.js";
export { PCA } from "./pca.js";
export { StandardScaler } from "./standard-scaler.js";
