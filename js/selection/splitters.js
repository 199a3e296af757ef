export { KFold, StratifiedKFold } from "./folds.js";
export { trainTestSplit } from "./train-test-split.js";
