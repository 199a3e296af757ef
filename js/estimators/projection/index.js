export { KernelFeatures } from "./kernel-features.js";
export { KernelPCA } from "./kernel-pca.js";
export { MinMaxScaler } from "./min-max-scaler.js";
export { PCA } from "./pca.js";
export { StandardScaler } from "./standard-scaler.js";
