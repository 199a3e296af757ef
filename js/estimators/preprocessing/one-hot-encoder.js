import { compute, output } from "../../core/compute.js";
import { counted, KernelscopeError, show } from "../../core/errors.js";
import { Matrix, rowOf, takeColumns } from "../../core/matrix.js";
import { choice } from "../../core/schema.js";
import { damaged, indices, vector } from "../../core/state.js";
import { Transformer } from "../../core/transformer.js";

/** @import { Definition } from "../../core/estimator.js" */

/** The limit for one column. */
const MOST_LEVELS = 1000;

const schema = {
  drop: choice({
    default: null,
    choices: [null, "first", "if_binary"],
    help: "Leave out the first level of every column, or of those with two levels.",
  }),
  handleUnknown: choice({
    default: "ignore",
    choices: ["ignore", "error"],
    advanced: true,
    help: "Encode a level that the fit never saw as all zeros, or refuse it.",
  }),
};

const layout = { counts: indices("features"), levels: vector("levels") };

/**
 * Replaces each column by one column of zeros and ones for each of its levels.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class OneHotEncoder extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "OneHotEncoder",
    title: "One-hot encoding",
    role: "transformer",
    schema,
    layout,
    tags: { encodes: true },
    python: {
      module: "sklearn.preprocessing",
      ownDefaults: ["handleUnknown"],
      keywords: { sparse_output: "False" },
    },
  };

  /** The sorted levels of each column. */
  get categories() {
    const { counts, levels } = this._fitted;
    let end = 0;
    return Array.from(counts, (count) => {
      end += count;
      return levels.slice(end - count, end);
    });
  }

  /** The input column and the level behind each column of the result, and that level's place among all levels. */
  _indicators() {
    const { drop } = this.params;
    return this.categories
      .flatMap((levels, column) => {
        const dropsFirst = drop === "first" || (drop === "if_binary" && levels.length === 2);
        return Array.from(levels, (level, rank) => ({ column, level, dropped: dropsFirst && rank === 0 }));
      })
      .flatMap(({ column, level, dropped }, place) => (dropped ? [] : { column, level, place }));
  }

  /** @param {readonly string[]} names */
  _featureNames(names) {
    return this._indicators().map(({ column, level }) => `${names[column]}_${level}`);
  }

  /** @param {Matrix} X */
  _learn(X) {
    const table = new Matrix(X.cols, Math.min(X.rows, MOST_LEVELS));
    const counts = new Int32Array(X.cols);
    compute("column_levels", X, output(table), output(counts));
    const crowded = counts.findIndex((count) => count > MOST_LEVELS);
    if (crowded >= 0) {
      throw new KernelscopeError(
        "too-large",
        `OneHotEncoder: column ${crowded} has ${counted(counts[crowded], "distinct value")}, past the limit of ` +
          `${counted(MOST_LEVELS, "level")}. If it holds measurements or ids, keep it out with a ColumnTransformer.`,
        { values: { cause: "levels", levels: counts[crowded], most: MOST_LEVELS } },
      );
    }
    const levels = Array.from(counts).flatMap((count, j) => Array.from(rowOf(table, j).subarray(0, count)));
    return { counts, levels: Float64Array.from(levels) };
  }

  /** @param {Matrix} X */
  _transform(X) {
    const { counts, levels } = this._fitted;
    const encoded = new Matrix(X.rows, levels.length);
    const firstUnseen = new Int32Array(1);
    compute("one_hot", X, counts, levels, output(encoded), output(firstUnseen));
    const [at] = firstUnseen;
    if (at >= 0 && this.params.handleUnknown === "error") {
      throw new KernelscopeError(
        "unknown-level",
        `X[${Math.floor(at / X.cols)}][${at % X.cols}] is ${show(X.data[at])}, a level that the fit never saw. ` +
          'Use handleUnknown: "ignore" to encode it as zeros.',
      );
    }
    if (this.params.drop === null) return encoded;
    return takeColumns(
      encoded,
      this._indicators().map(({ place }) => place),
    );
  }

  _checkState() {
    const { counts, levels } = this._fitted;
    const fits = counts.reduce((sum, count) => sum + count, 0) === levels.length && !counts.includes(0);
    if (!fits || this.categories.some((column) => column.some((level, at) => level >= column[at + 1]))) {
      throw damaged("state.levels is not one rising list of levels for each column");
    }
  }
}
