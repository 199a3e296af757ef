// The ranges that the lab offers to search, and the ways in which it changes them.
import {
  applies,
  definitionOf,
  gridsOf,
  isPrecomputed,
  keyAt,
  leakingCount,
  schemaOf,
  stepChoices,
  stepClasses,
  stepNames,
  tagsOf,
  usedNames,
  valuesOf,
} from "../../js/inspect/index.js";
import { clamp, isClose } from "../shared/numbers.js";
import { usualGamma } from "./presets.js";
import { endsInUnits, isInTargetUnits, targetScale } from "./target-units.js";

/**
 * @import { Param, Step } from "../../js/inspect/index.js"
 * @import { Experiment } from "./controller.js"
 * @typedef {any} Entry Of a grid: a list of values, or a range such as `{ geomspace: [first, last, count] }`.
 */

const USUAL_COUNT = 7;

/** @param {number} value */
const tidy = (value) => Number(value.toPrecision(12));

/**
 * The values of a parameter that is not a number.
 * @param {Param<any>} param
 * @returns {unknown[] | undefined}
 */
export const choicesOf = ({ type, choices, slider }) =>
  type === "boolean" ? [true, false] : slider ? undefined : choices?.filter((one) => !isPrecomputed(one));

/**
 * What one of a search's grids could vary to some effect: parameters, and whether and how the features are scaled.
 * @param {Experiment} experiment
 * @param {number} [at] Which grid.
 */
export function searchable({ steps, search }, at = 0) {
  const names = stepNames(steps);
  const grid = gridsOf(search?.grid ?? {})[at];
  return stepChoices(steps, grid).flatMap((owners, index) => {
    if (index < leakingCount(steps)) return [];
    const [step] = owners;
    // With the kernel among those searched, any of its choices may call for a parameter.
    const kernels = [grid[`${names[index]}__kernel`] ?? []].flat();
    const cases = kernels.length > 0 ? kernels.map((kernel) => ({ ...step, kernel })) : owners;
    const params = Object.entries(schemaOf(step))
      .filter(([name]) => owners.every((owner) => name in schemaOf(owner)))
      .filter(([, param]) => (param.slider || choicesOf(param)) && cases.some((one) => applies(param, one)))
      .map(([name, { advanced }]) => ({ name, advanced }));
    // A step that may be left out has no parameters to vary.
    const isVaried = params.some(({ name }) => keyAt(names[index], name) in grid);
    const whole = tagsOf(steps[index]).scales && !isVaried ? [{ name: "", advanced: false }] : [];
    const offered = whole.length > 0 && names[index] in grid ? whole : [...params, ...whole];
    return offered.map((one) => ({ ...one, key: keyAt(names[index], one.name), index, owners }));
  });
}

/**
 * What could stand in a scaler's place: itself, each other scaler, or nothing.
 * @param {Step} own
 * @returns {(Step | "passthrough")[]}
 */
export const scalingChoices = (own) => [
  own,
  ...[...stepClasses.keys()]
    .filter((type) => type !== own.type && tagsOf({ type }).scales)
    .map((type) => ({ type })),
  "passthrough",
];

/**
 * What a usual range is in units of.
 * @param {Step} step
 * @param {string} name
 * @param {Experiment["data"]} data
 */
function unitOf(step, name, data) {
  if (name === "gamma") return 10 ** Math.round(Math.log10(usualGamma(data)));
  return isInTargetUnits(step, name) ? targetScale(data) : 1;
}

/**
 * @param {Experiment["data"]} data
 * @param {{ name: string, owners: Step[] }} searchable
 * @returns {Entry}
 */
export function usualEntry(data, { name, owners: [step] }) {
  if (!name) return [step, "passthrough"];
  const param = schemaOf(step)[name];
  const { shape, penalty } = definitionOf(step).usualGrid ?? {};
  const own = shape?.[name] ?? penalty?.[name];
  const usual = own && rangeOf(own);
  if (usual) {
    const unit = unitOf(step, name, data);
    return entryOf({ ...usual, first: tidy(usual.first * unit), last: tidy(usual.last * unit) });
  }
  const { min, max, log } = { ...param.slider, ...endsInUnits(step, name, data) };
  return choicesOf(param) ?? { [log ? "geomspace" : "linspace"]: [min, max, 5] };
}

/**
 * A first search: the first shape that any step offers, against the first penalty. As with a bare name in a grid, each
 * is that of the last step that has it.
 * @param {Experiment} experiment
 */
export function usualGrid(experiment) {
  const known = searchable({ ...experiment, search: null });
  const chosen = /** @type {const} */ (["shape", "penalty"]).flatMap((part) =>
    experiment.steps
      .flatMap((step) => [
        ...Object.keys(definitionOf(step).usualGrid?.[part] ?? {}),
        ...(part === "shape" ? usedNames(step).map((name) => `kernelParams__${name}`) : []),
      ])
      .flatMap((name) => known.findLast((one) => one.name === name) ?? [])
      .slice(0, 1),
  );
  return Object.fromEntries(chosen.map((one) => [one.key, usualEntry(experiment.data, one)]));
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
