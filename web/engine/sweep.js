// Which parameter a chart of many fits runs along.
import {
  applies,
  definitionOf,
  KernelscopeError,
  resolveKey,
  show,
  stepNames,
} from "../../js/inspect/index.js";
import { wordsOf } from "../shared/format.js";

/** @import { Step } from "../../js/inspect/index.js" */

/** The first that a model has is its main parameter. */
const MAIN = ["alpha", "C", "l1", "lengthScale", "gamma", "degree"];

/**
 * The parameters that are worth a sweep, the main one first.
 * @param {Step[]} steps
 */
export const sweepable = (steps) =>
  steps
    .flatMap((step, i) =>
      Object.entries(definitionOf(step).schema)
        .filter(([, param]) => param.slider && !param.advanced && applies(param, step))
        .map(([name]) => ({ name, key: `${stepNames(steps)[i]}__${name}` })),
    )
    .map((one) => ({ ...one, rank: [...MAIN, one.name].indexOf(one.name) }))
    .sort((a, b) => a.rank - b.rank);

/**
 * @param {Step[]} steps
 * @param {{ param?: string, min?: number, max?: number }} options
 * @param {number} count
 */
export function sweepOf(steps, options, count) {
  const wanted = options.param ?? sweepable(steps)[0]?.key;
  if (!wanted) throw new KernelscopeError("not-supported", "This model has no parameter to vary.");
  const { name, fullKey, param } = resolveKey(steps, wanted);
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
  return { key: fullKey, across: wordsOf(name), log, isWhole, xs: [...new Set(values)] };
}
