// Which parameter a chart of many fits runs along.
import { KernelscopeError, resolveKey, show, sweepable } from "../../js/inspect/index.js";
import { labelOf } from "../shared/format.js";

/** @import { Step } from "../../js/inspect/index.js" */

/**
 * @param {Step[]} steps
 * @param {{ param?: string, min?: number, max?: number, through?: number[] }} options `through` are values to take
 *   exactly, besides those that are evenly spaced.
 * @param {number} count
 */
export function sweepOf(steps, options, count) {
  const wanted = options.param ?? sweepable(steps)[0]?.key;
  if (!wanted) throw new KernelscopeError("not-supported", "This model has no parameter to vary.");
  const { index, name, fullKey, param } = resolveKey(steps, wanted);
  if (!param.slider)
    throw new KernelscopeError("not-supported", `${show(wanted)} has no range to run along.`);
  const { min = param.slider.min, max = param.slider.max } = options;
  const { log = false } = param.slider;
  const isWhole = param.type === "integer";
  const values = Array.from({ length: count }, (_, i) => {
    const share = i / (count - 1);
    const value = log ? min * (max / min) ** share : min + (max - min) * share;
    return isWhole ? Math.round(value) : Number(value.toPrecision(3));
  });
  const exact = (options.through ?? []).filter((value) => value >= min && value <= max);
  const rounded = exact.map((value) => Number(value.toPrecision(3)));
  const xs = [...exact, ...values.filter((value) => !rounded.includes(value))].sort((a, b) => a - b);
  return { key: fullKey, across: labelOf(name, steps[index]), log, isWhole, xs: [...new Set(xs)] };
}
