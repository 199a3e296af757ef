import { counted, KernelscopeError } from "../core/errors.js";
import { isList } from "../core/input.js";
import { other, resolveOptions } from "../core/schema.js";
import { withWarnings } from "../metrics/common.js";
import { checkFoldCount, foldAt, rowCountOf } from "./folds.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { MatrixLike } from "../core/input.js"
 * @import { LabelsLike } from "../core/labels.js"
 * @import { Fold } from "./folds.js"
 */

const schema = {
  testFold: other({
    default: /** @type {ArrayLike<number>} */ ([]),
    help: "For each row, the number of the fold that tests it, or -1 if it is always a training row.",
    expected: "a list of whole numbers from -1, one for each row and not all -1",
    accepts: (value) => {
      const folds = isList(value)
        ? Array.from(value, (fold) => (Number.isInteger(fold) ? Number(fold) : NaN))
        : [];
      return folds.every((fold) => fold >= -1 && fold < 2 ** 31) && folds.some((fold) => fold >= 0);
    },
  }),
};

/** Folds that are given row by row, such as one fixed validation set. */
export class PredefinedSplit {
  static _definition = { type: "PredefinedSplit", title: "Given folds", schema };

  /** @param {{ testFold: ArrayLike<number> } | ArrayLike<number>} options `testFold`, by name or by itself. */
  constructor(options) {
    const { testFold } = resolveOptions(
      "PredefinedSplit",
      schema,
      isList(options) ? { testFold: options } : options,
    );
    /** @readonly */
    this.params = Object.freeze({ testFold: Array.from(testFold) });
  }

  /**
   * The training and test rows of each fold, in the order of the folds' numbers.
   * @param {MatrixLike} [X] Only its number of rows matters.
   * @param {LabelsLike | null} [_y]
   * @param {LabelsLike | null} [_groups]
   * @returns {Fold[] & { warnings: Warning[] }}
   */
  split(X, _y, _groups) {
    return this._splitRows(X === undefined ? this.params.testFold.length : rowCountOf(X));
  }

  /** @param {number} n */
  _splitRows(n) {
    const foldOf = Int32Array.from(this.params.testFold);
    if (foldOf.length !== n) {
      throw new KernelscopeError(
        "length-mismatch",
        `testFold has ${counted(foldOf.length, "value")}, but X has ${counted(n, "row")}. Give one for each row.`,
      );
    }
    const numbers = Int32Array.from(new Set(foldOf)).sort();
    if (numbers.length === 1) {
      throw new KernelscopeError(
        "invalid-split",
        "testFold tests every row at once, which leaves none to train on. Give the training rows -1.",
      );
    }
    const folds = numbers.filter((fold) => fold >= 0);
    checkFoldCount(n, folds.length);
    return withWarnings(
      Array.from(folds, (fold) => foldAt(foldOf, fold)),
      [],
    );
  }

  toJSON() {
    return { type: "PredefinedSplit", testFold: [...this.params.testFold] };
  }
}
