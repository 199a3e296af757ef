// The `cv` option: a number of folds, a splitter, or the folds themselves.
import { KernelscopeError, show, warning } from "../core/errors.js";
import { decodeParams } from "../core/estimator.js";
import { isList, isRecord } from "../core/input.js";
import { other } from "../core/schema.js";
import { withWarnings } from "../metrics/common.js";
import { KFold, StratifiedKFold } from "./folds.js";
import { PredefinedSplit } from "./predefined-split.js";
import { SPLITTERS as CUTTERS, FOR_GROUPS } from "./splitter-table.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Param } from "../core/schema.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Fold } from "./folds.js"
 *
 * @typedef {{ train: ArrayLike<number>, test: ArrayLike<number> }} FoldLike
 * @typedef {number | readonly FoldLike[] | { split(X: any, y?: any, groups?: any): Iterable<FoldLike> }} CrossValidation
 */

const SPLITTERS = [...Object.values(CUTTERS), PredefinedSplit];

/** @param {any} value */
const isOurSplitter = (value) => SPLITTERS.includes(value?.constructor);

/** @param {unknown} value */
const isFold = (value) => isRecord(value) && isList(value.train) && isList(value.test);

/** @param {any} cv */
function encode(cv) {
  if (isOurSplitter(cv)) return cv.toJSON();
  if (!Array.isArray(cv)) return cv;
  return cv.map(({ train, test }) => ({ train: Array.from(train), test: Array.from(test) }));
}

/** @param {unknown} saved */
function decode(saved) {
  if (!isRecord(saved) || "split" in saved) return saved;
  const { type, ...params } = saved;
  const Splitter = SPLITTERS.find(({ _definition }) => _definition.type === type);
  return Splitter
    ? new Splitter(/** @type {any} */ (decodeParams(Splitter._definition.schema, params)))
    : saved;
}

/** @type {Param<CrossValidation>} */
export const cvParam = other({
  default: /** @type {CrossValidation} */ (5),
  help: "The folds. A number means that many, unshuffled, and stratified for a classifier.",
  expected: "a whole number of at least 2, a splitter such as new KFold(), or a list of { train, test }",
  accepts: (/** @type {any} */ value) =>
    Array.isArray(value)
      ? value.length > 0 && value.every(isFold)
      : (Number.isInteger(value) && value >= 2) || (isRecord(value) && typeof value.split === "function"),
  encode,
  decode,
});

/**
 * @param {ArrayLike<number>} rows
 * @param {number} n
 * @param {string} place
 */
function toRowNumbers(rows, n, place) {
  const list = Array.from(rows ?? []);
  const stray = list.findIndex((row) => !Number.isInteger(row) || row < 0 || row >= n);
  if (list.length > 0 && stray < 0) return Int32Array.from(list);
  const problem = stray < 0 ? "is empty" : `holds ${show(list[stray])}`;
  throw new KernelscopeError("invalid-split", `${place} ${problem}. Give row numbers from 0 to ${n - 1}.`);
}

/**
 * @param {number} nSplits
 * @param {Model} model
 * @param {Labels} y
 */
function usualSplitter(nSplits, model, y) {
  const classifies = model._role
    ? model._role === "classifier"
    : Array.isArray(y) || "predictProba" in model || "decisionFunction" in model;
  return new (classifies ? StratifiedKFold : KFold)({ nSplits });
}

/**
 * @param {CrossValidation} given
 * @param {{ model: Model, X: Matrix, y: Labels, groups?: Labels | null }} problem
 * @returns {Fold[] & { warnings: Warning[] }}
 */
export function makeFolds(given, { model, X, y, groups }) {
  const cv = typeof given === "number" ? usualSplitter(given, model, y) : given;
  if (isOurSplitter(cv)) {
    const folds = /** @type {KFold} */ (cv)._splitRows(X.rows, y, groups);
    if (!groups || cv instanceof PredefinedSplit) return folds;
    const { type, keepsGroups } = /** @type {import("./folds.js").Partition} */ (cv)._definition;
    if (keepsGroups) return folds;
    const message = `${type} parts the rows of a group. To keep groups whole, set cv to a ${FOR_GROUPS[type] ?? "GroupKFold"}.`;
    return withWarnings([...folds], [...folds.warnings, warning("groups-ignored", message)]);
  }
  const folds = Array.from("split" in cv ? cv.split(X, y, groups ?? undefined) : cv, (fold, i) => ({
    train: toRowNumbers(fold?.train, X.rows, `cv[${i}].train`),
    test: toRowNumbers(fold?.test, X.rows, `cv[${i}].test`),
  }));
  if (folds.length > 0) return withWarnings(folds, []);
  throw new KernelscopeError("invalid-split", "cv.split gave no folds. Return a list of { train, test }.");
}
