// The splitters that work out their own folds, by name.
import { KFold, StratifiedKFold } from "./folds.js";
import { GroupKFold, StratifiedGroupKFold } from "./group-folds.js";
import { LeaveOneGroupOut, LeaveOneOut } from "./leave-out.js";
import { RepeatedKFold, RepeatedStratifiedKFold } from "./repeated-folds.js";
import { GroupShuffleSplit, ShuffleSplit, StratifiedShuffleSplit } from "./shuffle-splits.js";
import { TimeSeriesSplit } from "./time-series-split.js";

/** @type {Readonly<Record<string, typeof import("./folds.js").Splitter<any>>>} */
export const SPLITTERS = {
  KFold,
  StratifiedKFold,
  GroupKFold,
  StratifiedGroupKFold,
  RepeatedKFold,
  RepeatedStratifiedKFold,
  ShuffleSplit,
  StratifiedShuffleSplit,
  GroupShuffleSplit,
  LeaveOneOut,
  LeaveOneGroupOut,
  TimeSeriesSplit,
};

/**
 * The splitter that does the same with whole groups, where there is one.
 * @type {Readonly<Record<string, string | undefined>>}
 */
export const FOR_GROUPS = {
  KFold: "GroupKFold",
  StratifiedKFold: "StratifiedGroupKFold",
  ShuffleSplit: "GroupShuffleSplit",
  LeaveOneOut: "LeaveOneGroupOut",
};
