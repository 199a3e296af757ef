// One model's fit on the workers, where a signal can stop it. What divides without shared memory is shared out: the
// pairs of classes of an SVM, and the rows of a kernel approximation.
import { KernelscopeError, show } from "../core/errors.js";
import { groupsParam } from "../core/groups.js";
import { isRecord, toMatrix } from "../core/input.js";
import { toLabels } from "../core/labels.js";
import { copyOf } from "../core/matrix.js";
import { resolveOptions } from "../core/schema.js";
import { advisedError } from "../estimators/compose/advice.js";
import { takesWeights } from "../estimators/compose/fit-step.js";
import { Pipeline } from "../estimators/compose/pipeline.js";
import { fitSchema } from "../estimators/predictor.js";
import { nextTask, runSchema, toRunning } from "../parallel/run.js";
import { resultsOf, runJob } from "./job.js";
import { adopt, arrived, savedOrNull } from "./portable.js";
import { answerInBackground } from "./predict.js";
import { asMatrix } from "./tasks.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { LabelsLike } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { GroupOptions, Model } from "../estimators/compose/delegate.js"
 * @import { FitOptions } from "../estimators/predictor.js"
 * @import { RunOptions } from "../parallel/run.js"
 * @import { Running } from "./job.js"
 * @import { Job } from "./tasks.js"
 */

/** A fit of fewer rows is over before a second worker has started. */
export const FEWEST_TO_SHARE = 2000;
/** Pairs differ in cost, so a worker that is done early should find more to do. */
const PARTS_PER_WORKER = 4;

/**
 * Whether workers would fit it sooner.
 * @param {Model} model
 * @param {Matrix} X
 * @param {unknown} y
 * @returns {boolean}
 */
const fitDivides = (model, X, y) =>
  X.rows >= FEWEST_TO_SHARE &&
  (model instanceof Pipeline
    ? model.steps.some((step) => step._isCostlyByRow) || fitDivides(model._last, X, y)
    : model._partCount?.(y) > 1);

/**
 * @param {Job} job Of a transformer.
 * @param {Running} running
 * @returns {Promise<Matrix>}
 */
async function fitAndTransform(job, running) {
  const { model, X } = job;
  const does = model._isCostlyByRow ? "fitStep" : "fitTransform";
  const [result] = await resultsOf({ ...job, model: model.clone() }, [{ does }], running);
  adopt(model, arrived(result.saved ?? result, model));
  return result.rows ? asMatrix(result.rows) : answerInBackground(model, "transform", X, running);
}

/**
 * @param {Job & { model: Pipeline }} job
 * @param {Running} running
 */
async function fitStepByStep({ model, X, y, options }, running) {
  const weights = model._trainingWeights(options.sampleWeight ?? null, X.rows);
  let rows = X;
  for (const step of model.steps.slice(0, -1)) {
    rows = await fitAndTransform({ model: step, X: rows, y, options: { weights } }, running);
  }
  const last = { model: model._last, X: rows, y, options: model._optionsForLast(options) };
  adopt(model._last, await fittedClone(last, running));
  model._gatherWarnings();
}

/**
 * @param {Job} given
 * @param {Running} running
 * @returns {Promise<Model>}
 */
async function fittedClone(given, running) {
  const job = { ...given, model: given.model.clone() };
  const { model, X, y, options } = job;
  const isWeighedWhole = !options.sampleWeight || takesWeights(model._last ?? model);
  if (running.workers < 2 || !isWeighedWhole || !fitDivides(model, X, y)) {
    return arrived((await resultsOf(job, [{ does: "fit" }], running))[0], model);
  }
  if (model instanceof Pipeline) {
    await fitStepByStep({ ...job, model }, running).catch((error) => {
      throw advisedError(error, model);
    });
    return model;
  }
  const parts = Math.min(model._partCount(y), running.workers * PARTS_PER_WORKER);
  const entries = Array.from({ length: parts }, (_, part) => ({
    task: { does: /** @type {const} */ ("fitPart"), with: { part, parts } },
  }));
  // Each part is as large as the whole, so they are joined as they come.
  /** @type {unknown} */
  let solved;
  await runJob(
    job,
    entries,
    (_, part) => {
      solved = model._joinPart(solved, part);
    },
    running,
  );
  return model._fitFromParts(X, y, options, solved);
}

/**
 * Fits a model, which changes only if all of the fit succeeds.
 * @param {Job} job
 * @param {Running} running
 */
async function fitInBackground(job, running) {
  const { model, X, y, options } = job;
  running.signal?.throwIfAborted();
  if (savedOrNull(model.clone())) return adopt(model, await fittedClone(job, running));
  await nextTask();
  running.signal?.throwIfAborted();
  model.fit(X, y, options);
}

/**
 * The same, on this thread unless there is a signal to heed or time to gain.
 * @param {Job} job
 * @param {Pick<RunOptions, "workers" | "signal">} options
 */
export async function fitWhereBest(job, options) {
  const running = toRunning(options);
  if (running.signal || (running.workers > 1 && fitDivides(job.model, job.X, job.y)))
    await fitInBackground(job, running);
  else job.model.fit(job.X, job.y, job.options);
}

/**
 * The caller is free to reuse its arrays while the fit runs.
 * @param {MatrixLike} X
 * @param {LabelsLike | null | undefined} y
 * @param {Model} model
 */
function ownRows(X, y, model) {
  const rows = copyOf(toMatrix(X, { allowMissing: model._acceptsMissing ?? true }));
  return { X: rows, y: y === undefined || y === null ? y : toLabels(y, { length: rows.rows }).slice() };
}

/**
 * `model.fit(X, y)` on the workers, with the same result to the last bit.
 * @template {Model} M
 * @param {M} model
 * @param {MatrixLike} X
 * @param {LabelsLike | null} [y]
 * @param {Pick<RunOptions, "workers" | "signal"> & FitOptions & GroupOptions} [options] A search takes those of its own `fitAsync`.
 * @returns {Promise<M>} The same model, fitted.
 */
export async function fitAsync(model, X, y, options) {
  if (typeof model?.fit !== "function" || typeof model.clone !== "function") {
    throw new KernelscopeError(
      "invalid-option",
      `fitAsync: the model is ${show(model)}. Give one first, then X and y.`,
    );
  }
  if (model.fitAsync) return model.fitAsync(X, y, options);
  const ofGroups = model._takesGroups ? { groups: groupsParam } : null;
  const schema = { workers: runSchema.workers, signal: runSchema.signal, ...fitSchema, ...ofGroups };
  const { workers, signal, sampleWeight, validation } = resolveOptions("fitAsync", schema, options);
  const given = {
    ...(options?.groups && { groups: Array.from(/** @type {ArrayLike<any>} */ (options.groups)) }),
    ...(sampleWeight && { sampleWeight: Array.from(sampleWeight) }),
    ...(isRecord(validation) && {
      validation: { ...validation, ...ownRows(validation.X, validation.y, model) },
    }),
  };
  await fitInBackground({ model, ...ownRows(X, y, model), options: given }, toRunning({ workers, signal }));
  return model;
}
