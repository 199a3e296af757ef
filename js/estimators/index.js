export * from "./compose/index.js";
export * from "./kernel-ridge/index.js";
export * from "./linear/index.js";
export * from "./logistic/index.js";
export * from "./preprocessing/index.js";
export * from "./projection/index.js";
export * from "./svm/index.js";
