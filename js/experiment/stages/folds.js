// An experiment's folds, as the library's splitters.
import { PredefinedSplit } from "../../selection/splitters.js";
import { SPLITTERS } from "../format/folds.js";

/**
 * @import { Folds } from "../format/folds.js"
 * @import { Development } from "./split.js"
 */

/**
 * The splitter's name. Where rows have groups, every kind of fold keeps them whole.
 * @param {keyof typeof SPLITTERS} type
 * @param {boolean} hasGroups
 */
export const splitterName = (type, hasGroups) =>
  hasGroups ? /** @type {keyof typeof SPLITTERS} */ (type.replace(/(?:Group)?KFold/, "GroupKFold")) : type;

/**
 * @param {Folds} folds
 * @param {Development} development
 */
export const splitterOf = ({ type, ...params }, { groups, testFold = new Int32Array() }) =>
  type === "validation"
    ? new PredefinedSplit({ testFold })
    : new SPLITTERS[splitterName(type, groups !== undefined)](params);

/**
 * Positions among the development rows, for each fold.
 * @param {Folds} folds
 * @param {Development} development
 */
export const foldsOf = (folds, development) =>
  splitterOf(folds, development).split(development.X, development.y, development.groups);
