import { compute, enumValue, output, updated } from "../../core/compute.js";
import { copyOf, takeColumns } from "../../core/matrix.js";
import { boolean, choice, number } from "../../core/schema.js";
import { damaged, indices, vector } from "../../core/state.js";
import { Transformer } from "../../core/transformer.js";
import { showList } from "../../metrics/common.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 */

/** A constant needs a statistic only to find the empty columns, and the median cannot overflow. */
const STATISTICS = /** @type {const} */ ({
  mean: "KS_MEAN",
  median: "KS_MEDIAN",
  most_frequent: "KS_MOST_FREQUENT",
  constant: "KS_MEDIAN",
});

const schema = {
  strategy: choice({
    default: "mean",
    choices: ["mean", "median", "most_frequent", "constant"],
    help: "What replaces a missing value, worked out from its column's training rows.",
  }),
  fillValue: number({ default: 0, when: { strategy: ["constant"] }, help: "The constant." }),
  keepEmptyFeatures: boolean({
    default: false,
    advanced: true,
    help: "Fill a column with no known training value with 0, or the constant, instead of dropping it.",
  }),
};

const layout = { fills: vector("features"), kept: indices("kept") };

/**
 * Fills in missing values, which are written as NaN.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class SimpleImputer extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "SimpleImputer",
    title: "Fill in missing values",
    role: "transformer",
    schema,
    layout,
    tags: { imputes: true },
    python: { module: "sklearn.impute" },
  };

  get _acceptsMissing() {
    return true;
  }

  /** What fills each column; NaN for one that is dropped. */
  get statistics() {
    const { fills, kept } = this._fitted;
    const statistics = new Float64Array(fills.length).fill(Number.NaN);
    for (const column of kept) statistics[column] = fills[column];
    return statistics;
  }

  /**
   * @param {Matrix} X
   * @param {Warn} warn
   */
  _learn(X, warn) {
    const { strategy, fillValue, keepEmptyFeatures } = this.params;
    const found = new Float64Array(X.cols);
    compute("column_statistics", X, enumValue("ks_statistic", STATISTICS[strategy]), output(found));
    const fills = found.map((value) => (strategy === "constant" ? fillValue : value || 0));
    const columns = Array.from(found.keys());
    const empty = columns.filter((j) => Number.isNaN(found[j]));
    // Dropping every column would leave the next step nothing to work on.
    const keepAll = keepEmptyFeatures || empty.length === X.cols;
    if (empty.length > 0) {
      const subject = empty.length > 1 ? `Columns ${showList(empty)} have` : `Column ${empty[0]} has`;
      const fate = keepAll ? `fills in ${fills[empty[0]]}` : `drops ${empty.length > 1 ? "them" : "it"}`;
      warn("empty-column", `${subject} no known value in the training rows, so SimpleImputer ${fate}.`, {
        values: { columns: empty, fill: keepAll ? fills[empty[0]] : null },
      });
    }
    return { fills, kept: Int32Array.from(columns.filter((j) => keepAll || !Number.isNaN(found[j]))) };
  }

  /** @param {Matrix} X */
  _transform(X) {
    const { fills, kept } = this._fitted;
    const filled = copyOf(X);
    compute("fill_missing", fills, updated(filled));
    return kept.length < X.cols ? takeColumns(filled, kept) : filled;
  }

  /**
   * Rows with nothing missing only lose the dropped columns.
   * @param {Matrix} directions
   */
  _mapDirections(directions) {
    return takeColumns(directions, this._fitted.kept);
  }

  /** @param {readonly string[]} names */
  _featureNames(names) {
    return Array.from(this._fitted.kept, (column) => names[column]);
  }

  _checkState() {
    const { kept, nFeaturesIn } = this._fitted;
    if (kept.length === 0 || kept.some((column, at) => column >= (kept[at + 1] ?? nFeaturesIn))) {
      throw damaged("state.kept is not a rising list of columns");
    }
  }
}
