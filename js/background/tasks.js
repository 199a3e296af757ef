// What one thread does for a fit or a prediction in the background. Answers hold only plain data.
import { fromRow } from "../core/blocks.js";
import { Matrix } from "../core/matrix.js";
import { valuesOf } from "../estimators/compose/answers.js";
import { fitStep, fitTransform } from "../estimators/compose/fit-step.js";

/**
 * @import { Model } from "../estimators/compose/delegate.js"
 * @typedef {{ rows: number, cols: number, data: Float64Array }} Rows A Matrix, which loses its class between threads.
 * @typedef {{ model: Model, X: Matrix, y?: any, options?: any }} Job What its tasks share.
 * @typedef {{ does: keyof typeof TASKS, with?: any }} ModelTask
 */

/** @param {Rows} rows */
export const asMatrix = ({ rows, cols, data }) => new Matrix(rows, cols, data);

const TASKS = {
  /** @param {Job} job */
  fit({ model, X, y, options }) {
    model.fit(X, y, options);
    return model.toJSON();
  },
  /** @type {(job: Job, share: { part: number, parts: number }) => unknown} */
  fitPart: ({ model, X, y, options }, share) => model._fitPart(X, y, options, share),
  /** As a pipeline fits a step before its last. @param {Job} job */
  fitStep({ model, X, y, options }) {
    fitStep(model, X, y, options.weights);
    return model.toJSON();
  },
  /** @type {(job: Job) => unknown} */
  fitTransform: ({ model, X, y, options }) => ({
    rows: fitTransform(model, X, y, options.weights),
    saved: model.toJSON(),
  }),
  /** @type {(job: Job, block: { method: string, first: number, rows: Rows }) => unknown} */
  answer: ({ model }, { method, first, rows }) =>
    fromRow(first, () =>
      method === "answers" ? valuesOf(model._answersAt(asMatrix(rows))) : model[method](asMatrix(rows)),
    ),
};

/**
 * @param {Job} job
 * @returns {(task: ModelTask) => any}
 */
export function modelTaskRunner({ options, ...job }) {
  const validation = options?.validation;
  const restored = validation
    ? { ...options, validation: { ...validation, X: asMatrix(validation.X) } }
    : options;
  return (task) => TASKS[task.does]({ ...job, options: restored }, task.with);
}
