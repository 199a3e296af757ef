// A regression SVM's C, epsilon and tol are in the units of the target. The lab standardises the target, so that their
// usual values serve. For a model that takes the target as it is, the sliders and grids follow its units instead.
import { definitionOf, loadDataset, tagsOf } from "../../js/inspect/index.js";
import { keyOf } from "../shared/keys.js";
import { sum } from "../shared/numbers.js";

/** @import { Step } from "../../js/inspect/index.js" */

/** @param {Record<string, any>} data A built-in dataset or a table. */
function spreadOf({ table, target, dataset }) {
  const at = table?.columns.indexOf(target);
  /** @type {number[]} */
  const values = table
    ? table.rows.map((/** @type {unknown[]} */ row) => row.at(at))
    : [...loadDataset(dataset).y];
  const amounts = values.filter(Number.isFinite);
  const mean = sum(amounts) / amounts.length;
  return Math.sqrt(sum(amounts.map((value) => (value - mean) ** 2)) / amounts.length);
}

/** The generators' targets are of about unit size. @param {Record<string, any>} data */
const hasUnits = (data) => data.task === "regression" && Boolean(data.table || data.dataset);

/** Every move of a slider asks again. */
let latest = { key: "", spread: 1 };

/**
 * The power of ten nearest to the standard deviation of a regression's target.
 * @param {Record<string, any>} data
 */
export function targetScale(data) {
  if (!hasUnits(data)) return 1;
  const key = keyOf(data);
  if (key !== latest.key) latest = { key, spread: spreadOf(data) };
  const { spread } = latest;
  return spread > 0 && spread < Infinity ? Number(`1e${Math.round(Math.log10(spread))}`) : 1;
}

/** @type {(value: number, data: Record<string, any>) => number} */
const inUnits = (value, data) => Number((value * targetScale(data)).toPrecision(3));

/** @type {(step: Step, name: string) => boolean} */
export const isInTargetUnits = (step, name) =>
  !step.targetTransform && Boolean(tagsOf(step).targetUnits?.includes(name));

/**
 * The step with those parameters at their defaults.
 * @param {Step} step
 */
export const withoutUnits = (step) =>
  /** @type {Step} */ (
    Object.fromEntries(Object.entries(step).filter(([name]) => !isInTargetUnits(step, name)))
  );

/**
 * The step with another transformation of its target, or none. Its numbers stay, unless most of them were set in the
 * target's own units, in which they mean nothing to a standardised target.
 * @param {Step} step
 * @param {Step["targetTransform"]} targetTransform
 * @param {Record<string, any>} data
 * @returns {Step}
 */
export function withTargetTransform(step, targetTransform, data) {
  const params = Object.entries(definitionOf(step).schema).filter(([name]) => isInTargetUnits(step, name));
  const scaled = params.filter(([name, param]) => {
    const ratio = Number(step[name]) / param.default;
    return Math.abs(Math.log10(ratio / targetScale(data))) < Math.abs(Math.log10(ratio));
  });
  const isInUnits = 2 * scaled.length > params.length;
  const { targetTransform: _, ...bare } = targetTransform && isInUnits ? withoutUnits(step) : step;
  return targetTransform ? { ...bare, targetTransform } : bare;
}

/**
 * Whether a model needs the target of these data standardised: one with settings in the target's units, or a kernel
 * model, which lacks an intercept.
 * @param {Step} step
 * @param {Record<string, any>} data
 */
export function needsStandardTarget(step, data) {
  const { kernel, targetUnits, likelihood } = tagsOf(step);
  // A Gaussian process has a setting of its own for it.
  return (
    hasUnits(data) &&
    definitionOf(step).role === "regressor" &&
    Boolean(targetUnits || (kernel && !likelihood))
  );
}

/**
 * The ends of a parameter's slider, where they are not its schema's.
 * @param {Step} step
 * @param {string} name
 * @param {Record<string, any>} data
 */
export function endsInUnits(step, name, data) {
  const { slider } = definitionOf(step).schema[name] ?? {};
  if (!slider || !isInTargetUnits(step, name)) return {};
  return { min: inUnits(slider.min, data), max: inUnits(slider.max, data) };
}
