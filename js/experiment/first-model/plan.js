// How the first search spends its budget: on which rows, in how many folds, and by which score.
import { RandomState } from "../../core/random-state.js";
import { sizeOf } from "../stages/folds.js";
import { take } from "../stages/split.js";
import { coarseKernels, fineKernels, kernelFamily, linearFamily } from "./candidates.js";

/**
 * @import { Dataset } from "../stages/load.js"
 * @import { Part } from "../stages/split.js"
 * @import { Shape } from "./candidates.js"
 * @typedef {NonNullable<ReturnType<typeof planSearch>>} Plan
 */

const FEWEST_ROWS = 10;
/** A sample is never smaller, and keeps at least a tenth of this of each class. */
const SMALLEST_SAMPLE = 100;
/** An error in a logarithm can be a huge one in the amount, which a few rows would not reveal. */
const FEWEST_FOR_LOGARITHM = 50;
const MOST_REPEATS = 4;
/** A class is rare if another has this many times its rows. */
const RARITY = 9;

/** In the units of a cost: 1.2 s up to 600 training rows, rising to 6 s at 6,000. @param {number} rows */
const budgetFor = (rows) => Math.min(6e9, Math.max(1.2e9, 7e8 + 9e5 * rows));

/**
 * The positions of each class's rows, the commonest first. An amount has one list of them all. A class of one row is
 * left out, since no fold could both learn and test it.
 * @param {Part} train
 * @param {boolean} hasClasses
 */
function strataOf({ y }, hasClasses) {
  /** @type {Map<unknown, number[]>} */
  const strata = new Map();
  for (const at of new RandomState(0).permutation(y.length)) {
    const key = hasClasses && y[at];
    (strata.get(key) ?? strata.set(key, []).get(key))?.push(at);
  }
  return [...strata.values()].filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
}

/**
 * Whether the mean lies well above the median, as with prices and incomes. The held-out rows only veto: with a value
 * that has no logarithm among them, another split of the same table would fail.
 * @param {Part} train
 * @param {Dataset} dataset
 */
function suitsLogarithm(train, dataset) {
  if (train.X.rows < FEWEST_FOR_LOGARITHM || !Array.from(dataset.y, Number).every((value) => value > 0))
    return false;
  const amounts = Float64Array.from(train.y, Number).sort();
  const mean = amounts.reduce((sum, value) => sum + value) / amounts.length;
  return mean > 1.03 * amounts[amounts.length >> 1];
}

/**
 * The score, and the ways of treating the target that are worth a try. Accuracy would reward a model for ignoring a rare
 * class, and R² is erratic on a small fold.
 * @param {Part} train
 * @param {Dataset} dataset
 * @param {number[][]} strata
 * @returns {{ scoring: string, treatments: object[] }}
 */
function aimOf(train, dataset, strata) {
  if (!dataset.classes) {
    const transforms = suitsLogarithm(train, dataset) ? ["standardize", "log"] : ["standardize"];
    return {
      scoring: "neg_mean_squared_error",
      treatments: transforms.map((targetTransform) => ({ targetTransform })),
    };
  }
  return strata[0].length >= RARITY * strata[strata.length - 1].length
    ? { scoring: "matthews_corrcoef", treatments: [{}, { classWeight: "balanced" }] }
    : { scoring: "accuracy", treatments: [{}] };
}

/**
 * Few rows are shuffled into folds several times, which steadies the choice. Many get fewer folds, and then a sample.
 * @param {number} all
 * @param {number} mostFolds
 * @param {(rows: number) => number} costOfFold By the rows that it fits on.
 */
function affordable(all, mostFolds, costOfFold) {
  /** @type {(rows: number, folds: number) => number} */
  const times = (rows, folds) => Math.floor(budgetFor(all) / (folds * costOfFold(rows - rows / folds)));
  const repeats = Math.min(MOST_REPEATS, times(all, mostFolds));
  if (repeats > 0) return { rows: all, folds: mostFolds, repeats };
  const folds = Math.min(3, mostFolds);
  let rows = all;
  while (times(rows, folds) === 0 && rows > SMALLEST_SAMPLE) rows = Math.floor(0.95 * rows);
  return { rows, folds, repeats: 1 };
}

/**
 * @param {Dataset} dataset
 * @param {Part} train
 * @returns Null if the rows are too few to compare models on.
 */
export function planSearch(dataset, train) {
  const hasClasses = dataset.classes !== null;
  const strata = strataOf(train, hasClasses);
  const groups = sizeOf(train).groups ?? Infinity;
  const mostFolds = Math.min(5, groups, strata[Number(hasClasses)]?.length ?? 0);
  if (train.X.rows < FEWEST_ROWS || mostFolds < 2) return null;

  /** @type {Shape} */
  const shape = {
    rows: train.X.rows,
    width: widthOf(dataset, train),
    classes: hasClasses ? strata.length : 0,
  };
  const { scoring, treatments } = aimOf(train, dataset, strata);
  const [linear, kernel] = [linearFamily(shape), kernelFamily(shape)];
  const kernelTrials = kernel
    ? treatments.length * coarseKernels(shape).length + fineKernels(shape, 1).length
    : 0;
  const { rows, folds, repeats } = affordable(
    shape.rows,
    mostFolds,
    (fitted) => treatments.length * linear.cost(fitted) + kernelTrials * (kernel?.cost(fitted) ?? 0),
  );
  const positions = Int32Array.from(
    strata.flatMap((stratum) =>
      stratum.slice(0, Math.max(SMALLEST_SAMPLE / 10, Math.round((stratum.length * rows) / shape.rows))),
    ),
  ).sort();
  const sample = { ...take(train, positions), rows: positions.map((at) => train.rows[at]) };
  const trials = treatments.length + kernelTrials;
  const hasRareClass = scoring === "matthews_corrcoef";
  // With more columns than rows, an SVM can be all intercept. Evenly balanced folds would hide that.
  const splitter = hasRareClass || (hasClasses && shape.width <= shape.rows) ? "StratifiedKFold" : "KFold";
  return {
    shape,
    hasRareClass,
    splitter,
    scoring,
    treatments,
    linear,
    kernel,
    trials,
    sample,
    folds,
    repeats,
  };
}

/**
 * A category takes a column for each level that the training rows have.
 * @param {Dataset} dataset
 * @param {Part} train
 */
function widthOf({ encoding }, { X }) {
  /** @param {number} column */
  const levels = (column) =>
    new Set(Array.from({ length: X.rows }, (_, row) => X.data[row * X.cols + column])).size;
  return encoding.features.reduce(
    (sum, { kind }, column) => sum + (kind === "category" ? levels(column) : 1),
    0,
  );
}
