// The models that the first search tries, and what each costs. A cost is a count of operations, scaled so that a
// billion take about a second: an estimate from the sizes alone, and so the same on every machine.
import { MANY_ROWS } from "./start.js";

/**
 * @import { Step } from "../format/steps.js"
 *
 * @typedef {object} Shape Of the training rows.
 * @property {number} rows
 * @property {number} width The columns, once categories are one-hot encoded.
 * @property {number} classes Zero for regression.
 *
 * @typedef {object} Family
 * @property {(kernel: { kernel?: string, gamma?: number }, trialRows?: number) => Step[]} steps Those after the
 *   scaler. A trial on that many rows is held to its cost.
 * @property {Record<string, number[]>} penalty One parameter's values, from the smoothest fit on.
 * @property {(rows: number) => number} cost Of fitting on that many rows with all those values.
 */

const ALPHAS = [1e4, 3e3, 1e3, 300, 100, 30, 10, 3, 1, 0.1, 0.01, 1e-3];
const KERNEL_ALPHAS = [30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 1e-4, 1e-5];

/** Newton's method is quick up to this many weights. */
const MOST_LOGISTIC_WEIGHTS = 150;
/** The most of rows × rows × columns for which an SVM is fitted in a few seconds. */
const MOST_SVM_WORK = 2e10;
/** Close enough to rank SVMs, in a fraction of the steps. */
const TRIAL_TOL = 0.03;
/** The most of rows × columns in a kernel's approximation: 240 MB. */
const MOST_CELLS = 3e7;
/** The most of rows × columns × columns for which ridge is fitted on that in a few seconds. */
const MOST_RIDGE_WORK = 6e9;
const COMPONENTS = [500, 300, 100, 50];
const MOST_TRIAL_COMPONENTS = 200;

/** Filling, encoding and scaling. @type {(rows: number, width: number) => number} */
const preparing = (rows, width) => 5e5 + 40 * rows * width;

/** @type {(rows: number, width: number) => number} */
function ridgeCost(rows, width) {
  const side = Math.min(rows, width);
  return preparing(rows, width) + 0.15 * side * rows * width + 0.3 * side * side * side;
}

/** @type {(rows: number, width: number) => number} */
const gramCost = (rows, width) => preparing(rows, width) + rows * rows * (10 + 0.2 * width);

/** @param {Shape} shape */
const ridgeFor = ({ classes }) => ({ type: classes > 0 ? "RidgeClassifier" : "Ridge" });

/**
 * @param {Shape} shape
 * @returns {Family}
 */
export function linearFamily(shape) {
  const { width, classes } = shape;
  const weights = (width + 1) * (classes > 2 ? classes : 1);
  if (classes === 0 || weights > MOST_LOGISTIC_WEIGHTS) {
    return {
      steps: () => [ridgeFor(shape)],
      penalty: { alpha: ALPHAS },
      cost: (rows) => ridgeCost(rows, width),
    };
  }
  return {
    steps: () => [{ type: "LogisticRegression" }],
    penalty: { C: [0.01, 0.03, 0.1, 0.3, 1, 10, 100] },
    cost: (rows) => preparing(rows, width) + rows * (2000 * classes + 4 * weights * weights),
  };
}

/**
 * The exact model if it is quick on all the training rows, or else an approximation. Null if even that is too large.
 * @param {Shape} shape
 * @returns {Family | null}
 */
export function kernelFamily(shape) {
  const { rows: all, width, classes } = shape;
  const isQuick = all * all * (width + 80) <= MOST_SVM_WORK;
  if (isQuick && classes === 0 && all <= MANY_ROWS) {
    return {
      steps: (kernel) => [{ type: "KernelRidge", ...kernel }],
      penalty: { alpha: KERNEL_ALPHAS },
      cost: (rows) => gramCost(rows, width) + 0.06 * rows * rows * rows,
    };
  }
  if (isQuick) {
    const type = classes > 0 ? "SVC" : "SVR";
    return {
      steps: (kernel, rows) => [
        { type, ...kernel, ...(rows && { tol: TRIAL_TOL, maxIter: 1000 + 5 * rows }) },
      ],
      penalty: { C: [0.3, 1, 3, 10, 30, 100, 1000] },
      cost: (rows) => gramCost(rows, width) + (classes > 0 ? 45 : 60) * rows * rows,
    };
  }
  const most = COMPONENTS.find(
    (count) => all * count <= MOST_CELLS && all * count * count <= MOST_RIDGE_WORK,
  );
  if (!most) return null;
  const few = Math.min(most, MOST_TRIAL_COMPONENTS);
  return {
    steps: (kernel, rows) => [
      { type: "Nystroem", ...kernel, nComponents: rows ? few : most },
      ridgeFor(shape),
    ],
    penalty: { alpha: KERNEL_ALPHAS },
    cost: (rows) =>
      preparing(rows, width) + ridgeCost(rows, few) + few * (0.4 * rows * (width + few) + 2 * few * few),
  };
}

/** To one digit, which is easier to read and as good. @param {number} value */
export const rounded = (value) => Number(value.toPrecision(1));

/**
 * Distances between scaled rows grow with the columns, so gamma is tried around their inverse. Only in a few
 * dimensions do rows lie close enough for a very narrow kernel.
 * @param {Shape} shape
 */
export const coarseKernels = ({ width }) =>
  [0.01, 0.1, 1, 10, ...(width <= 3 ? [100] : [])].map((factor) => ({
    kernel: "rbf",
    gamma: rounded(factor / width),
  }));

/**
 * The neighbours of the best coarse gamma, and the Laplacian kernel, which suits steps, outliers and categories.
 * @param {Shape} shape
 * @param {number} gamma
 */
export const fineKernels = ({ width }, gamma) => [
  ...[0.3, 3].map((factor) => ({ kernel: "rbf", gamma: rounded(factor * gamma) })),
  ...[0.1, 0.5, 2].map((factor) => ({ kernel: "laplacian", gamma: rounded(factor / width) })),
];
