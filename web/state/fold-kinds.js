// The kinds of folds that Tune offers, and what each becomes on other data.
import { canKeepGroups, changedFolds } from "../../js/inspect/index.js";

/** @typedef {import("../../js/inspect/index.js").Search["cv"]} Folds */

/** Each kind's splitter, the one that balances classes if there is one, and what the kind is called. */
export const FOLD_KINDS = Object.freeze([
  { type: "KFold", stratified: "StratifiedKFold", title: "folds", ofGroups: "folds of whole groups" },
  {
    type: "RepeatedKFold",
    stratified: "RepeatedStratifiedKFold",
    title: "repeated folds",
    ofGroups: "repeated folds of whole groups",
    usual: { nRepeats: 3 },
  },
  {
    type: "ShuffleSplit",
    stratified: "StratifiedShuffleSplit",
    title: "random splits",
    ofGroups: "random splits of whole groups",
    usual: { nSplits: 10, testSize: 0.2 },
  },
  { type: "TimeSeriesSplit", title: "folds forward in time" },
  { type: "LeaveOneOut", title: "leave one row out", ofGroups: "leave one group out" },
]);

/** @param {{ type: string }} folds Not the validation rows. */
export const kindOf = ({ type }) =>
  FOLD_KINDS.find((kind) => kind.type === type.replace(/Stratified|Group/g, "")) ?? FOLD_KINDS[0];

/**
 * The splitter of a kind that comes nearest to what is wanted.
 * @param {(typeof FOLD_KINDS)[number]} kind
 * @param {{ stratify: boolean, hasGroups: boolean }} wanted
 */
export function splitterFor({ type, stratified }, { stratify, hasGroups }) {
  const possible = [stratify && stratified, type, stratify ? "StratifiedKFold" : "KFold"];
  return String(possible.find((name) => name && (!hasGroups || canKeepGroups(name))));
}

/**
 * Folds as near to the same as other data allow.
 * @param {Folds} folds
 * @param {Record<string, any>} before
 * @param {Record<string, any>} after
 */
export function foldsForData(folds, before, after) {
  if (folds.type === "validation") return folds;
  const hasGroups = after.group !== undefined;
  const isSameTask = before.task === after.task;
  if (isSameTask && before.group === after.group) return folds;
  const stratify = isSameTask ? folds.type.includes("Stratified") : after.task === "classification";
  return changedFolds(folds, { type: splitterFor(kindOf(folds), { stratify, hasGroups }) });
}

/**
 * Whether another seed can give other folds.
 * @param {Folds | undefined} folds
 */
export const isDrawnAtRandom = (folds) => folds?.type !== "validation" && folds?.randomState !== undefined;

/**
 * Folds for work that costs many fits on each, such as a nested check: the search's own or, where those are many, one ordinary set.
 * @param {Folds} folds
 * @param {Record<string, any>} data
 * @param {{ groups: number | null }} [size]
 * @returns {Folds}
 */
export function outerFolds(folds, { task }, size) {
  const { type } = kindOf(folds);
  if (type !== "LeaveOneOut" && type !== "RepeatedKFold") return folds;
  const { nSplits = Math.min(5, size?.groups ?? 5), randomState = 0 } = folds;
  return {
    type: task === "classification" ? "StratifiedKFold" : "KFold",
    nSplits,
    shuffle: true,
    randomState,
  };
}
