// Splitters for cross-validation. The same `randomState` gives the same folds as scikit-learn.
import { compute, output, updated } from "../core/compute.js";
import { counted, KernelscopeError, show, warning } from "../core/errors.js";
import { isList, toMatrix } from "../core/input.js";
import { toLabels } from "../core/labels.js";
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { boolean, integer, resolveOptions } from "../core/schema.js";
import { withWarnings } from "../metrics/common.js";
import { toStrata } from "./strata.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { MatrixLike } from "../core/input.js"
 * @import { Label, Labels, LabelsLike } from "../core/labels.js"
 * @import { Remedy } from "../core/remedies.js"
 * @import { Params, Schema } from "../core/schema.js"
 * @typedef {{ train: Int32Array, test: Int32Array }} Fold Row numbers: ascending, unless they are drawn at random.
 * @typedef {Fold[] & { warnings: Warning[] }} FoldList
 * @typedef {{ classes: number, codes: Int32Array | null, warnings: Warning[] }} Strata
 * @typedef {{ foldOf: Int32Array, warnings: Warning[] }} Assignment `foldOf` is the fold that tests each row.
 */

/** The limit on rows times folds: 256 MiB of row numbers. */
const MOST_INDICES = 2 ** 26;

export const foldSchema = {
  nSplits: integer({ default: 5, min: 2, slider: { min: 2, max: 10 }, help: "The number of folds." }),
  shuffle: boolean({ default: false, help: "Put the rows into folds at random, not in their order." }),
  randomState: { ...randomStateParam("The seed of the shuffle."), when: { shuffle: [true] } },
};

/**
 * @param {Int32Array} foldOf The fold that tests each row.
 * @param {number} fold
 * @returns {Fold}
 */
export function foldAt(foldOf, fold) {
  let size = 0;
  for (const other of foldOf) if (other === fold) size++;
  const train = new Int32Array(foldOf.length - size);
  const test = new Int32Array(size);
  for (let row = 0, tested = 0; row < foldOf.length; row++) {
    if (foldOf[row] === fold) test[tested++] = row;
    else train[row - tested] = row;
  }
  return { train, test };
}

/**
 * @param {number} most The number of folds that the rows allow.
 * @returns {Remedy[]}
 */
export const fewerFolds = (most) => [
  ...(most >= 2 ? [/** @type {const} */ ({ action: "fewer-folds", to: most })] : []),
  { action: "more-rows" },
];

/** @param {MatrixLike} X */
export const rowCountOf = (X) => (isList(X) ? X.length : toMatrix(X, { allowMissing: true }).rows);

/**
 * @param {number} n
 * @param {number} nSplits
 */
export function checkFoldCount(n, nSplits) {
  const job = `${counted(n, "row")} into ${counted(nSplits, "fold")}`;
  if (nSplits > n)
    throw new KernelscopeError("invalid-split", `There is no way to split ${job}.`, {
      values: { cause: "more-folds-than-rows", rows: n, folds: nSplits },
      remedies: fewerFolds(n),
    });
  checkFoldMemory(n, nSplits);
}

/**
 * @param {number} n
 * @param {number} folds
 */
export function checkFoldMemory(n, folds) {
  if (n * folds <= MOST_INDICES) return;
  throw new KernelscopeError(
    "too-large",
    `Splitting ${counted(n, "row")} into ${counted(folds, "fold")} passes the limit of ` +
      `${counted(MOST_INDICES, "row number")} in all. Use fewer folds.`,
    { values: { cause: "folds", rows: n, folds } },
  );
}

/**
 * @param {Labels} labels
 * @param {Labels} classes
 * @param {number} nSplits
 * @param {string} plain The splitter that does without classes.
 * @returns {Strata}
 */
export function strataForFolds(labels, classes, nSplits, plain) {
  const { codes, least, most, rarest } = toStrata(labels, classes);
  if (most < nSplits) {
    throw new KernelscopeError(
      "invalid-split",
      `No class has a row for each of ${nSplits} folds: the largest has ${most}. (Use ${plain} for a numeric target.)`,
      {
        values: { cause: "more-folds-than-class-rows", rows: most, folds: nSplits },
        remedies: fewerFolds(most),
      },
    );
  }
  const doubt = warning(
    "small-class",
    `The class ${show(rarest)} has only ${counted(least, "row")} for ${nSplits} folds, so some folds test none of it.`,
    { values: { label: rarest, rows: least, folds: nSplits }, remedies: fewerFolds(least) },
  );
  return {
    classes: classes.length,
    codes,
    warnings: least < nSplits ? [doubt] : [],
  };
}

/**
 * A way to cut rows into folds. A subclass supplies `_splitRows`.
 * @template {Schema} S
 */
export class Splitter {
  /** @type {{ type: string, title: string, schema: Schema, keepsGroups?: boolean }} */
  static _definition;

  /** @param {Partial<Params<S>>} [options] */
  constructor(options) {
    const { type, schema } = this._definition;
    /** @readonly */
    this.params = Object.freeze(resolveOptions(type, /** @type {S} */ (schema), options));
  }

  get _definition() {
    return /** @type {typeof Splitter} */ (this.constructor)._definition;
  }

  /**
   * The training and test rows of each fold.
   * @param {MatrixLike} X Only its number of rows matters.
   * @param {LabelsLike | null} [y]
   * @param {LabelsLike | null} [groups] Each row's group, for the splitters that keep groups whole.
   * @returns {Fold[] & { warnings: Warning[] }}
   */
  split(X, y, groups) {
    return this._splitRows(rowCountOf(X), y, groups);
  }

  /**
   * @abstract
   * @param {number} _n
   * @param {LabelsLike | null} [_y]
   * @param {LabelsLike | null} [_groups]
   * @returns {FoldList}
   */
  _splitRows(_n, _y, _groups) {
    throw new TypeError("A splitter must define _splitRows.");
  }

  /**
   * The form that an experiment's `cv` takes.
   * @returns {{ type: string } & Params<S>}
   */
  toJSON() {
    const { type, schema } = this._definition;
    const saved = Object.entries(this.params).map(([name, value]) => [
      name,
      schema[name].encode?.(value) ?? value,
    ]);
    return { type, ...Object.fromEntries(saved) };
  }
}

/**
 * Folds that test every row once.
 * @extends {Splitter<typeof foldSchema>}
 */
export class Partition extends Splitter {
  /**
   * @param {number} n
   * @param {LabelsLike | null} [y]
   * @param {LabelsLike | null} [groups]
   */
  _splitRows(n, y, groups) {
    const { nSplits } = this.params;
    checkFoldCount(n, nSplits);
    const { foldOf, warnings } = this._assign(n, y, groups);
    return withWarnings(
      Array.from({ length: nSplits }, (_, fold) => foldAt(foldOf, fold)),
      warnings,
    );
  }

  /**
   * @param {number} n
   * @param {LabelsLike | null} [y]
   * @param {LabelsLike | null} [_groups]
   * @returns {Assignment}
   */
  _assign(n, y, _groups) {
    const { classes, codes, warnings } = this._strata(n, y);
    const foldOf = new Int32Array(n);
    compute("assign_folds", this._random(), n, classes, codes, this.params.nSplits, output(foldOf));
    return { foldOf, warnings };
  }

  _random() {
    const { shuffle, randomState } = this.params;
    return shuffle ? updated(toRandomState(randomState)._words) : null;
  }

  /**
   * @param {number} _n
   * @param {LabelsLike | null} [_y]
   * @returns {Strata}
   */
  _strata(_n, _y) {
    return { classes: 0, codes: null, warnings: [] };
  }
}

/** Folds of near-equal size, the early ones larger. */
export class KFold extends Partition {
  static _definition = { type: "KFold", title: "Plain folds", schema: foldSchema };
}

/** Folds that each hold the classes in proportion. */
export class StratifiedKFold extends Partition {
  static _definition = { type: "StratifiedKFold", title: "Stratified folds", schema: foldSchema };

  /**
   * @param {number} n
   * @param {LabelsLike | null} [y]
   * @returns {Strata}
   */
  _strata(n, y) {
    const { nSplits } = this.params;
    const labels = toLabels(y, { length: n });
    // scikit-learn takes the classes in order of first appearance here.
    const classes = toLabels([...new Set(/** @type {Iterable<Label>} */ (labels))]);
    return strataForFolds(labels, classes, nSplits, "KFold");
  }
}
