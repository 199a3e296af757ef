// The options of gradient descent, a fit with its loss curves, and a path of fits that run side by side.
import { compute, output, toStructs } from "../../core/compute.js";
import { counted } from "../../core/errors.js";
import { Matrix } from "../../core/matrix.js";
import { RandomState, randomStateParam, toRandomState } from "../../core/random-state.js";
import { lower, readable, SCALE_FEATURES } from "../../core/remedies.js";
import { choice, integer, number } from "../../core/schema.js";
import { Batch, outputCount } from "../batch.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Fields } from "../../wasm/structs.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { PathPoint } from "../predictor.js"
 */

export const descentSchema = {
  learningRate: number({
    default: 0.25,
    above: 0,
    slider: { min: 1e-4, max: 10, log: true },
    help: "The size of a step, as a multiple of the gradient.",
  }),
  epochs: integer({
    default: 500,
    min: 0,
    max: 1e6,
    slider: { min: 0, max: 2000 },
    simpler: "lower",
    help: "The number of steps. Each uses all the training rows.",
  }),
  l1: number({
    default: 0,
    min: 0,
    slider: { min: 1e-4, max: 1, log: true },
    simpler: "higher",
    help: "The penalty on the absolute weights: larger values drive more of them to zero.",
  }),
  l2: number({
    default: 0,
    min: 0,
    slider: { min: 1e-4, max: 1, log: true },
    simpler: "higher",
    help: "The penalty on the squared weights: larger values shrink them all.",
  }),
  l1Method: choice({
    default: "proximal",
    choices: ["proximal", "subgradient"],
    help: "How l1 acts. A proximal step stops a weight at exactly zero; a subgradient step swings it past.",
  }),
  lossDivisor: number({
    default: null,
    above: 0,
    choices: [null],
    slider: { min: 1, max: 10000, log: true },
    advanced: true,
    help: "What the summed log loss is divided by. Null means the number of training rows, or their total weight.",
  }),
  initScale: number({
    default: 0.01,
    min: 0,
    max: 1e6,
    slider: { min: 0, max: 1 },
    advanced: true,
    help: "The standard deviation of the random first weights.",
  }),
  randomState: randomStateParam("The seed of the first weights.", 42),
};

/**
 * @typedef {Params<typeof descentSchema>} Setting
 * @typedef {{ X: Matrix, codes: Int32Array, weights: Weights }} Rows
 * @typedef {Rows & { losses?: Float64Array }} Tracked
 */

/** The divisor that the core replaces with the total weight of the rows. */
const TOTAL_WEIGHT = 0;

/** Descent has converged when no slope is steeper than this. */
const FLAT = 1e-4;
/**
 * How far the objective may rise without a warning. With a rate that suits the data a proximal step always lowers
 * it, while a subgradient step swings a little at any rate.
 */
const LARGEST_GROWTH = { proximal: 1.01, subgradient: 1.25 };
/**
 * Without a penalty, a huge step can land where every row is right. The objective is then zero and never rises, so
 * only the length of the step shows the fault.
 */
const LARGEST_OVERSHOOT = 1000;

/** @type {Tracked} */
const NO_ROWS = { X: new Matrix(0, 0), codes: new Int32Array(0), weights: null };

/**
 * @param {Setting[]} settings
 * @param {ClassTarget} target
 * @param {Tracked} train
 * @param {Tracked} [validation]
 */
function fitAll(settings, target, train, validation = NO_ROWS) {
  const [{ epochs, initScale, randomState }] = settings;
  const { cols } = train.X;
  const outputs = outputCount(target);
  const start = new Matrix(outputs, cols, toRandomState(randomState).normal(0, initScale, outputs * cols));
  const table = settings.map(({ learningRate, l1, l2, lossDivisor, l1Method }) => ({
    rate: learningRate,
    l1,
    l2,
    divisor: lossDivisor ?? TOTAL_WEIGHT,
    proximal: Number(l1Method === "proximal"),
  }));
  const batch = new Batch("ks_descent_report", { fits: settings.length, outputs, width: cols });
  const tracked = (/** @type {Tracked} */ { X, codes, weights, losses }) =>
    /** @type {const} */ ([X, codes, weights, losses ? output(losses) : null]);
  const options = /** @type {const} */ ([
    target.classes.length,
    start,
    epochs,
    settings.length,
    toStructs("ks_descent_setting", table),
  ]);
  compute("descent_fit", ...tracked(train), ...tracked(validation), ...options, ...batch.results);
  return batch;
}

/**
 * @param {Setting} setting
 * @param {Fields<"ks_descent_report">} report
 * @param {Warn} warn
 */
function warnIfDiverged({ learningRate, epochs, l1, l1Method }, report, warn) {
  /** @type {(cause: string, problem: string) => void} */
  const diverged = (cause, problem) =>
    warn("diverged", problem, {
      values: { cause, learningRate, epochs: report.epochs },
      remedies: [lower("learningRate", learningRate, descentSchema.learningRate.default), SCALE_FEATURES],
    });
  if (report.epochs < epochs) {
    const done = counted(report.epochs, "epoch");
    diverged("overflow", `Gradient descent diverged, and was stopped after ${done} before it overflowed.`);
  } else if (report.growth > LARGEST_GROWTH[l1 > 0 ? l1Method : "proximal"]) {
    diverged("swinging", "Gradient descent is diverging or swinging: its steps raise the objective.");
  } else if (report.overshoot > LARGEST_OVERSHOOT) {
    diverged(
      "overshoot",
      `Gradient descent leaps rather than descends: its first step is ${readable(report.overshoot)} times as long ` +
        "as the slope can justify, so the weights are huge and the probabilities mean nothing.",
    );
  }
}

/**
 * @param {Setting} setting
 * @param {Matrix} X
 * @param {ClassTarget} target
 * @param {Rows | null} validation
 * @param {Warn} warn
 */
export function solveDescent(setting, X, target, validation, warn) {
  const train = {
    X,
    codes: target.codes,
    weights: target.weights,
    losses: new Float64Array(setting.epochs + 1),
  };
  const held = validation ? { ...validation, losses: new Float64Array(setting.epochs + 1) } : undefined;
  const batch = fitAll([setting], target, train, held);
  const report = batch.report(0);
  warnIfDiverged(setting, report, warn);
  return {
    weights: batch.weights,
    intercepts: batch.intercepts,
    objective: report.objective,
    nIter: report.epochs,
    converged: report.epochs === setting.epochs && report.last_move <= FLAT,
    trainLoss: train.losses,
    validationLoss: held?.losses ?? null,
  };
}

/**
 * @param {Setting[]} settings
 * @param {Matrix} X
 * @param {ClassTarget} target
 * @param {Matrix} XHeldOut
 * @returns {PathPoint[]}
 */
export function descentPath(settings, X, target, XHeldOut) {
  // Drawing from a stream of the user's would move it on. An ordinary fit draws from its clone's copy.
  if (settings[0].randomState instanceof RandomState) return settings.map(() => null);
  const batch = fitAll(settings, target, { X, codes: target.codes, weights: target.weights });
  return batch.points(XHeldOut, (fit, warn) => warnIfDiverged(settings[fit], batch.report(fit), warn));
}
