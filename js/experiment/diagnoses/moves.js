// Changes of one setting that make a model simpler or freer, as remedies to try out.
import { applies } from "../../core/schema.js";
import { resolveGamma, traitsOf } from "../../estimators/kernels/index.js";
import { definitionOf, tagsOf } from "../format/steps.js";
import { sampleOf, TRIAL_ROWS } from "./trial.js";

/**
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Step } from "../format/steps.js"
 * @import { Examination } from "./examination.js"
 */

/** Each penalty's name, and whether a larger value is a stronger one. The first that a model has is its own. */
const PENALTIES = { alpha: true, C: false, noiseVariance: true, l2: true, l1: true };
/** Where a penalty is far from these, small moves would not reach a useful one. */
const USUAL_PENALTIES = [0.01, 1];

/** @param {number} value */
export const rounded = (value) => Number(value.toPrecision(1));

/** @type {(step: Step, name: string) => boolean} */
function uses(step, name) {
  const param = definitionOf(step).schema[name];
  return Boolean(param) && applies(param, step);
}

/**
 * @param {string} param
 * @param {number} from
 * @param {number[]} values
 * @returns {Remedy[]}
 */
export const movesOf = (param, from, values) =>
  [...new Set(values)]
    .filter((to) => to !== from)
    .map((to) => ({ action: to > from ? "raise" : "lower", param, from, to }));

/**
 * The parameter that sets how fast similarity falls with distance, unless the fit chooses it.
 * @param {Step[]} steps
 */
export function widthOf(steps) {
  const index = steps.findLastIndex((step) => uses(step, "gamma") || uses(step, "lengthScale"));
  const step = steps[index];
  if (!step || step.optimize) return null;
  const isDistance = step.kernel ? traitsOf(step).dependsOn === "distance" : "nComponents" in step;
  return isDistance ? { step, index, param: uses(step, "gamma") ? "gamma" : "lengthScale" } : null;
}

/**
 * @param {Step} model
 * @param {boolean} isStronger
 */
function penaltyMoves(model, isStronger) {
  const own = Object.entries(PENALTIES).filter(([name]) => uses(model, name) && !model.optimize);
  const [param, grows] = own.find(([name]) => isStronger || Number(model[name]) > 0) ?? [];
  if (!param) return [];
  const value = Number(model[param]);
  const isUp = grows === isStronger;
  const near = [10, 100].map((factor) => rounded(isUp ? value * factor : value / factor));
  const far = USUAL_PENALTIES.filter((usual) => (isUp ? usual > near[1] : usual < near[1]));
  return movesOf(param, value, [...near, ...far]);
}

/**
 * @param {Step[]} steps
 * @param {number} factor Of gamma.
 */
function widthMoves(steps, factor) {
  const width = widthOf(steps);
  const value = width?.step[width.param];
  if (!width || typeof value !== "number") return [];
  const moved = width.param === "gamma" ? value * factor : value / Math.sqrt(factor);
  return movesOf(width.param, value, [rounded(moved)]);
}

/**
 * @param {Step[]} steps
 * @returns {Remedy[]}
 */
export function simplerModels(steps) {
  const model = steps[steps.length - 1];
  const curved = steps.findLast((step) => uses(step, "degree"));
  const degree = Number(curved?.degree);
  const penalties = penaltyMoves(model, true);
  const hasPenalty = Object.keys(PENALTIES).some((name) => uses(model, name));
  return [
    ...penalties,
    ...[0.1, 0.01].flatMap((factor) => widthMoves(steps, factor)),
    ...(curved && degree > 1 ? movesOf("degree", degree, [degree >> 1, Math.min(3, degree - 1)]) : []),
    ...(hasPenalty || tagsOf(model).kernel
      ? []
      : [/** @type {const} */ ({ action: "use-model", type: "Ridge" })]),
  ];
}

/**
 * SVMs from smooth to wiggly, which learn most patterns that there are to learn.
 * @param {Examination} examination
 * @returns {Remedy[]}
 */
export function curvedModels({ dataset, model, train, lastStep }) {
  const rows = model.steps.slice(0, -1).reduce((X, step) => step.transform(X), sampleOf(train, TRIAL_ROWS).X);
  const usual = resolveGamma({ kernel: "rbf", gamma: "scale" }, rows);
  const units = !dataset.classes && !lastStep.targetTransform && { targetTransform: "standardize" };
  return [1, 10, 100].map((factor) => ({
    action: "use-model",
    type: dataset.classes ? "SVC" : "SVR",
    params: { C: 10, gamma: rounded(factor * usual), ...units },
  }));
}

/**
 * @param {Examination} examination
 * @returns {Remedy[]} The mildest first.
 */
export function freerModels(examination) {
  const { lastStep: model, experiment } = examination;
  return [
    ...(model.threshold === undefined ? [] : [/** @type {const} */ ({ action: "remove-threshold" })]),
    ...penaltyMoves(model, false),
    ...[10, 100].flatMap((factor) => widthMoves(experiment.steps, factor)),
    ...(uses(model, "kernel") ? [/** @type {const} */ ({ action: "set", param: "kernel", to: "rbf" })] : []),
  ];
}
