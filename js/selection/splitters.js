export { KFold, StratifiedKFold } from "./folds.js";
export { GroupKFold, StratifiedGroupKFold } from "./group-folds.js";
export { PredefinedSplit } from "./predefined-split.js";
export { trainTestSplit } from "./train-test-split.js";
