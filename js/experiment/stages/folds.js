// An experiment's folds, as the library's splitters.
import { warning } from "../../core/errors.js";
import { rowCountOf } from "../../selection/folds.js";
import { repeatedFolds } from "../../selection/repeated-folds.js";
import { FOR_GROUPS, SPLITTERS } from "../../selection/splitter-table.js";
import { PredefinedSplit } from "../../selection/splitters.js";

/**
 * @import { Labels } from "../../core/labels.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Folds, Size } from "../format/folds.js"
 * @import { Search } from "../format/search.js"
 * @import { Development } from "./split.js"
 */

/**
 * The splitter's name. Where rows have groups, every kind of fold keeps them whole.
 * @param {string} type
 * @param {boolean} hasGroups
 */
export const splitterName = (type, hasGroups) => (hasGroups && FOR_GROUPS[type]) || type;

/**
 * The splitter to repeat, if these are repeated folds of whole groups, for which scikit-learn has no class.
 * @param {string} type
 * @param {boolean} hasGroups
 */
export const repeatedForGroups = (type, hasGroups) =>
  hasGroups && type.startsWith("Repeated") ? splitterName(type.replace("Repeated", ""), true) : null;

/**
 * @param {Folds} folds
 * @param {Pick<Development, "groups" | "testFold">} development
 * @returns {{ split(X: Matrix, y: Labels, groups?: Labels): import("../../selection/folds.js").FoldList }}
 */
export function splitterOf({ type, ...params }, { groups, testFold = new Int32Array() }) {
  if (type === "validation") return new PredefinedSplit({ testFold });
  const hasGroups = groups !== undefined;
  const once = repeatedForGroups(type, hasGroups);
  if (!once) return new SPLITTERS[splitterName(type, hasGroups)](params);
  const repeats = /** @type {[any, any]} */ ([SPLITTERS[once], params]);
  return { split: (X, ...labels) => repeatedFolds(...repeats, rowCountOf(X), ...labels) };
}

/**
 * @param {Development} development
 * @returns {Size}
 */
export const sizeOf = ({ rows, groups }) => ({
  rows: rows.length,
  groups: groups ? new Set(/** @type {Iterable<unknown>} */ (groups)).size : null,
});

/**
 * Folds that go forward in time take the rows' order for that of time, which a shuffled split has lost.
 * @param {Pick<Search, "cv" | "nested">} search
 * @param {Development} development
 */
export function foldDoubts({ cv, nested }, { rows }) {
  const followsTime = [cv, nested].some((folds) => folds?.type === "TimeSeriesSplit");
  if (!followsTime || rows.every((row, at) => at === 0 || row > rows[at - 1])) return [];
  const problem =
    "The split shuffles the rows, so the folds do not go forward in time: they train on the future.";
  return [
    warning("leak", problem, { values: { cause: "shuffled-time" }, remedies: [{ action: "keep-order" }] }),
  ];
}

/**
 * Positions among the development rows, for each fold.
 * @param {Folds} folds
 * @param {Development} development
 */
export const foldsOf = (folds, development) =>
  splitterOf(folds, development).split(development.X, development.y, development.groups);
