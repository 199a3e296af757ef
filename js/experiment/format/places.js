// Finds an experiment's parameters by name: `C`, `svc__C`, `data.noise` or `split.testSize`.
import { withValues } from "../../core/keys.js";
import { applies } from "../../core/schema.js";
import { generators } from "../../data/generators.js";
import { splitSchema } from "./split.js";
import { schemaOf, stepNames } from "./steps.js";

/**
 * @import { Param } from "../../core/schema.js"
 *
 * @typedef {Record<string, any>} Experiment Normalised.
 *
 * @typedef {object} Place
 * @property {string} key The name in full.
 * @property {string} name The key within its owner, such as `C` or `kernelParams__l`. `valueAt` reads it.
 * @property {Param<any>} param
 * @property {Record<string, any>} owner The step, `data` or `split` that holds the value.
 * @property {"data" | "split" | "steps"} section
 */

/**
 * @param {Experiment} experiment
 * @returns {Place[]}
 */
export function placesOf({ data, split, steps }) {
  /** @type {(section: Place["section"], prefix: string, owner: any, schema: Record<string, Param<any>>) => Place[]} */
  const places = (section, prefix, owner, schema) =>
    Object.entries(schema).map(([name, param]) => ({ key: prefix + name, name, param, owner, section }));
  return [
    ...places("data", "data.", data, generators[data.generator]?.schema ?? {}),
    ...places("split", "split.", split, splitSchema),
    ...stepNames(steps).flatMap((name, i) => places("steps", `${name}__`, steps[i], schemaOf(steps[i]))),
  ];
}

/**
 * A bare name goes to the last step that has it.
 * @param {Experiment} experiment
 * @param {string} key
 */
export const locate = (experiment, key) =>
  placesOf(experiment).findLast(
    (place) => place.key === key || (place.section === "steps" && place.key.endsWith(`__${key}`)),
  );

/**
 * The sections that change when parameters are set. A name that the experiment lacks changes none.
 * @param {Experiment} whole
 * @param {Record<string, unknown>} values
 * @returns {Experiment}
 */
export function sectionsWith(whole, values) {
  /** @type {Record<string, unknown>} */
  const changed = {};
  for (const [key, value] of Object.entries(values)) {
    const current = { ...whole, ...changed };
    const place = locate(current, key);
    if (!place) continue;
    // Rows that were listed when points were edited are split afresh.
    const unpinned = place.section === "split" && { rows: undefined };
    const owner = withValues(place.owner, { ...unpinned, [place.name]: value });
    changed[place.section] =
      place.section === "steps"
        ? current.steps.map((/** @type {object} */ step) => (step === place.owner ? owner : step))
        : owner;
  }
  return changed;
}

/** The first that a model has is its main parameter. */
const MAIN = ["alpha", "C", "l1", "lengthScale", "nu", "gamma", "degree"];

/**
 * The parameters that are worth a sweep, the main one first.
 * @param {import("./steps.js").Step[]} steps
 */
export const sweepable = (steps) =>
  steps
    .flatMap((step, i) =>
      Object.entries(schemaOf(step))
        .filter(([, param]) => param.slider && !param.advanced && applies(param, step))
        .map(([name]) => ({ name, key: `${stepNames(steps)[i]}__${name}` })),
    )
    .map((one) => ({ ...one, rank: [...MAIN, one.name].indexOf(one.name) }))
    .sort((a, b) => a.rank - b.rank);
