// The ranges that the lab offers to search, and the ways in which it changes them.
import {
  applies,
  definitionOf,
  leakingCount,
  resolveKey,
  stepNames,
  valuesOf,
} from "../../js/inspect/index.js";
import { clamp, isClose } from "../shared/numbers.js";
import { usualGamma } from "./presets.js";
import { endsInUnits, targetScale } from "./target-units.js";

/**
 * @import { Param, Step } from "../../js/inspect/index.js"
 * @import { Experiment } from "./controller.js"
 * @typedef {any} Entry Of a grid: a list of values, or a range such as `{ geomspace: [first, last, count] }`.
 */

/** @type {Record<string, Entry>} */
const USUAL = {
  alpha: { geomspace: [1e-4, 1000, 8] },
  C: { geomspace: [0.001, 1000, 7] },
  degree: { linspace: [1, 5, 5] },
  l1: { geomspace: [1e-4, 1, 5] },
  learningRate: { geomspace: [0.001, 1, 4] },
  lengthScale: { geomspace: [0.01, 100, 9] },
  noiseVariance: { geomspace: [0.001, 10, 5] },
};
/** A first search takes the first of each of these that the model has: its shape, and then its penalty. */
const SHAPES = ["degree", "gamma", "lengthScale", "l1Ratio", "learningRate"];
const PENALTIES = ["alpha", "C", "l1", "noiseVariance"];
const USUAL_COUNT = 7;

/** @param {number} value */
const tidy = (value) => Number(value.toPrecision(12));

/**
 * The values of a parameter that is not a number.
 * @param {Param<any>} param
 * @returns {unknown[] | undefined}
 */
export const choicesOf = ({ type, choices, slider }) =>
  type === "boolean" ? [true, false] : slider ? undefined : choices?.filter((one) => one !== "precomputed");

/**
 * The parameters that a search could vary to some effect.
 * @param {Experiment} experiment
 */
export function searchable({ steps, search }) {
  const names = stepNames(steps);
  return /** @type {Step[]} */ (steps).flatMap((step, i) => {
    const { schema } = definitionOf(step);
    // With the kernel among those searched, any of its choices may call for a parameter.
    const cases = [
      step,
      ...[search?.grid[`${names[i]}__kernel`] ?? []].flat().map((kernel) => ({
        ...step,
        kernel,
      })),
    ];
    return Object.entries(i < leakingCount(steps) ? {} : schema)
      .filter(([, param]) => (param.slider || choicesOf(param)) && cases.some((one) => applies(param, one)))
      .map(([name, param]) => ({ name, key: `${names[i]}__${name}`, param }));
  });
}

/**
 * @param {Experiment} experiment
 * @param {string} key
 * @returns {Entry}
 */
export function usualEntry({ steps, data }, key) {
  const { name, param, index } = resolveKey(steps, key);
  if (name === "gamma") {
    const middle = 10 ** Math.round(Math.log10(usualGamma(data)));
    return { geomspace: [tidy(middle / 100), tidy(middle * 100), 9] };
  }
  // Below C = 0.01 an SVM gives every row the same answer.
  if (name === "C" && steps[index].type.startsWith("SV")) {
    const middle = targetScale(data);
    return { geomspace: [tidy(middle / 100), tidy(middle * 1000), 6] };
  }
  const { min, max, log } = { ...param.slider, ...endsInUnits(steps[index], name, data) };
  return choicesOf(param) ?? USUAL[name] ?? { [log ? "geomspace" : "linspace"]: [min, max, 5] };
}

/** @param {Experiment} experiment */
export function usualGrid(experiment) {
  const known = searchable({ ...experiment, search: null });
  const keys = [SHAPES, PENALTIES].flatMap((names) =>
    names.flatMap((name) => known.findLast((one) => one.name === name)?.key ?? []).slice(0, 1),
  );
  return Object.fromEntries(keys.map((key) => [key, usualEntry(experiment, key)]));
}

/**
 * A range in one form, whichever way it is written; null for a list.
 * @param {Entry} entry
 * @returns {{ first: number, last: number, count?: number, log: boolean } | null}
 */
export function rangeOf(entry) {
  if (Array.isArray(entry)) return null;
  const [[kind, [first, last, count]]] = Object.entries(entry);
  return { first, last, count, log: kind === "geomspace" || kind === "loguniform" };
}

/**
 * Undoes `rangeOf`. Without a count it is a distribution.
 * @param {NonNullable<ReturnType<typeof rangeOf>>} range
 */
export const entryOf = ({ first, last, count, log }) =>
  count === undefined
    ? { [log ? "loguniform" : "uniform"]: [Math.min(first, last), Math.max(first, last)] }
    : { [log ? "geomspace" : "linspace"]: [first, last, count] };

/**
 * An entry as a random search, or a grid search, takes it.
 * @param {Entry} entry
 * @param {Param<any>} param
 * @param {boolean} isRandom
 * @param {number} [formerCount] How many values a distribution had as a grid.
 */
export function entryFor(entry, param, isRandom, formerCount) {
  const range = rangeOf(entry);
  if (!range || param.type !== "number" || range.first === range.last) return entry;
  const decades = range.log ? Math.round(Math.abs(Math.log10(range.last / range.first))) : 0;
  const count =
    range.count ?? formerCount ?? (decades < 2 ? USUAL_COUNT : decades * (decades > 4 ? 1 : 2) + 1);
  return entryOf({ ...range, count: isRandom ? undefined : count });
}

/**
 * An entry carried two steps further at one end, or as far as the parameter goes. It keeps every value that it had, so
 * a range whose steps cannot go on becomes a list.
 * @param {Entry} entry Of numbers.
 * @param {import("../engine/tuning.js").Axis} axis
 * @param {Param<any>} param
 * @param {0 | 1} end
 */
export function extended(entry, { values, range: ends, log }, param, end) {
  const [far, near] = [1 - end, end].map((side) => Number(ends?.[side]));
  const steps = (values?.length ?? USUAL_COUNT) - 1;
  const { min = -Infinity, max = Infinity } = param;
  const beyond = [1, 2].map((count) => {
    const value = log ? near * (near / far) ** (count / steps) : near + ((near - far) * count) / steps;
    if (param.type === "integer") return Math.round(clamp(value, min, max));
    // Zero is endlessly far away for a parameter such as C or alpha, so it is neared by tenths.
    return tidy(param.slider?.log && value <= 0 ? near / 10 ** count : clamp(value, min, max));
  });
  const added = [...new Set(beyond)].filter(param.accepts);
  if (added.length === 0) added.push(tidy(near / 10));
  const range = rangeOf(entry);
  const all = [...new Set([...(range ? (values ?? [far]).map(tidy) : entry), ...added])].sort(
    (a, b) => a - b,
  );
  if (!range) return all;
  const longer = entryOf({ first: all[0], last: all[all.length - 1], log, count: range.count && all.length });
  const stepped = /** @type {number[] | null} */ (valuesOf(longer, param));
  return !stepped || all.every((value, i) => isClose(value, stepped[i])) ? longer : all;
}
