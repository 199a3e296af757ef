export { KFold, StratifiedKFold } from "./folds.js";
export { GroupKFold, StratifiedGroupKFold } from "./group-folds.js";
export { LeaveOneGroupOut, LeaveOneOut } from "./leave-out.js";
export { PredefinedSplit } from "./predefined-split.js";
export { RepeatedKFold, RepeatedStratifiedKFold } from "./repeated-folds.js";
export { GroupShuffleSplit, ShuffleSplit, StratifiedShuffleSplit } from "./shuffle-splits.js";
export { TimeSeriesSplit } from "./time-series-split.js";
export { trainTestSplit } from "./train-test-split.js";
