// What a table starts with, before any fit: its split, and a model that suits most tables.

/** @import { Step, Task } from "../format/steps.js" */

/** With more training rows than this, kernel ridge is too slow to be fitted unasked. */
export const MANY_ROWS = 4000;

/** The fewest rows of which every part still gets some. */
const FEWEST_ROWS = 10;

/** @param {Task} task */
export const usualSplit = (task) => ({
  testSize: 0.2,
  validationSize: 0.25,
  stratify: task === "classification",
  randomState: 42,
});

/**
 * The split for a new table. Stratifying needs a few rows of every class.
 * @param {Task} task
 * @param {number} rows
 * @param {{ count: number, smallest: number }} [classes]
 */
export function splitFor(task, rows, classes) {
  if (rows < FEWEST_ROWS) return { testSize: 0 };
  return {
    ...usualSplit(task),
    stratify: classes !== undefined && classes.smallest >= 3 && rows >= 6 * classes.count,
  };
}

/**
 * Quick to fit, and right for any units: the features and an amount are standardised, and gamma follows the columns.
 * @param {Task} task
 * @param {number} rows Of the whole table.
 * @returns {Step[]}
 */
export function soundSteps(task, rows) {
  const [kernel, linear] =
    task === "classification"
      ? [{ type: "SVC" }, { type: "RidgeClassifier" }]
      : [
          { type: "KernelRidge", targetTransform: "standardize" },
          { type: "Ridge", targetTransform: "standardize" },
        ];
  const model = rows > MANY_ROWS ? linear : { ...kernel, kernel: "rbf", gamma: "scale" };
  return /** @type {Step[]} */ ([{ type: "StandardScaler" }, model]);
}
