// A regression SVM's C, epsilon and tol are in the units of the target, so with scikit-learn's defaults it fits prices
// as a flat line. The lab scales their starting values and their ranges.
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

/** Every move of a slider asks again. */
let latest = { key: "", spread: 1 };

/**
 * The power of ten nearest to the standard deviation of a regression's target. The generators need none.
 * @param {Record<string, any>} data
 */
export function targetScale(data) {
  if (data.task !== "regression" || !(data.table || data.dataset)) return 1;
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
 * The defaults of those parameters, in the units of these data.
 * @param {Step} step
 * @param {Record<string, any>} data
 */
export const defaultsInUnits = (step, data) =>
  Object.fromEntries(
    Object.entries(definitionOf(step).schema).flatMap(([name, param]) =>
      isInTargetUnits(step, name) ? [[name, inUnits(param.default, data)]] : [],
    ),
  );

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
