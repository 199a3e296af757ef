// The lines of a Python script that make a splitter.
import { splitterName } from "../stages/folds.js";
import { call } from "./code.js";
import { OLDER_SHUFFLE } from "./rows.js";

/** @import { Folds } from "../format/folds.js" */

/**
 * @param {string} variable
 * @param {Folds} folds
 * @param {boolean} hasGroups
 */
export function foldsLines(variable, { type, nSplits, shuffle, randomState }, hasGroups) {
  if (type === "validation")
    return [`${variable} = PredefinedSplit(np.where(np.isin(train, validation), 0, -1))`];
  const name = splitterName(type, hasGroups);
  const code = call(name, [], {
    n_splits: `${nSplits}`,
    ...(shuffle && { shuffle: "True", random_state: `${randomState}` }),
  });
  return [...(shuffle && name === "StratifiedGroupKFold" ? [OLDER_SHUFFLE] : []), `${variable} = ${code}`];
}
