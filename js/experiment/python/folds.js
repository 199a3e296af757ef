// The lines of a Python script that make a splitter.
import { repeatedForGroups, splitterName } from "../stages/folds.js";
import { call, literal, snakeCase } from "./code.js";
import { OLDER_SHUFFLE } from "./rows.js";

/** @import { Folds } from "../format/folds.js" */

/**
 * @param {string} variable
 * @param {Folds} folds
 * @param {boolean} hasGroups
 */
export function foldsLines(variable, { type, ...params }, hasGroups) {
  if (type === "validation")
    return [`${variable} = PredefinedSplit(np.where(np.isin(train, validation), 0, -1))`];
  const keywords = Object.entries(params).flatMap(([name, value]) => {
    const isIdle = value === null || (params.shuffle === false && name !== "nSplits");
    return isIdle ? [] : [[snakeCase(name), literal(value)]];
  });
  const once = repeatedForGroups(type, hasGroups);
  const name = once ?? splitterName(type, hasGroups);
  const code = call(once ? "RepeatedGroupFolds" : name, once ? [once] : [], Object.fromEntries(keywords));
  const shufflesStrata = name === "StratifiedGroupKFold" && params.shuffle !== false;
  return [...(shufflesStrata ? [OLDER_SHUFFLE] : []), `${variable} = ${code}`];
}
