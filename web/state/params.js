// Sets an experiment's parameters by name.
import { definitionOf, locate } from "../../js/inspect/index.js";
import { formatValue } from "../shared/format.js";

/**
 * @import { Experiment } from "./controller.js"
 * @typedef {import("../../js/inspect/index.js").Place} Place
 */

export { locate };

/**
 * The sections that change.
 * @param {Experiment} whole
 * @param {Record<string, unknown>} values
 * @returns {Experiment}
 */
function sectionsWith(whole, values) {
  /** @type {Experiment} */
  const changed = {};
  for (const [key, value] of Object.entries(values)) {
    const current = { ...whole, ...changed };
    const place = locate(current, key);
    if (!place) continue;
    const owner = { ...place.owner, [place.name]: value };
    changed[place.section] =
      place.section === "steps" ? current.steps.with(current.steps.indexOf(place.owner), owner) : owner;
  }
  return changed;
}

/**
 * @param {Experiment} experiment
 * @param {Record<string, unknown>} values
 * @param {number | null} [variant] One variant, or null for the experiment itself. Left out, all follow.
 * @returns {Experiment} A patch.
 */
export function patchOf(experiment, values, variant) {
  const variants = experiment.variants.map((/** @type {Experiment} */ own, /** @type {number} */ index) => {
    if (variant !== undefined && variant !== index) return own;
    const changed = Object.entries(sectionsWith({ ...experiment, ...own }, values));
    return changedVariant(
      own,
      Object.fromEntries(changed.filter(([section]) => variant === index || section in own)),
    );
  });
  return { ...(typeof variant === "number" ? {} : sectionsWith(experiment, values)), variants };
}

/** @type {Record<string, string>} */
const CHOICE_NAMES = { rbf: "RBF", poly: "polynomial", laplacian: "Laplacian", matern: "Matérn" };

/** @param {unknown} value */
export const choiceName = (value) => CHOICE_NAMES[String(value)] ?? formatValue(value);

/**
 * Such as "SVM, RBF".
 * @param {import("../../js/inspect/index.js").Step[]} steps
 */
export function modelName(steps) {
  const model = steps[steps.length - 1];
  const before = steps.slice(0, -1).filter(({ type }) => type !== "StandardScaler");
  const notes = [
    ...before.map((step) => definitionOf(step).title),
    ...(model.kernel ? [choiceName(model.kernel)] : []),
  ];
  return [definitionOf(model).title, ...notes].join(", ");
}

/**
 * A variant with some sections replaced. If its label is just its model's name, it follows the model.
 * @param {Experiment} variant
 * @param {Experiment} sections
 */
export function changedVariant(variant, sections) {
  const isNamedSo = variant.steps && sections.steps && variant.label === modelName(variant.steps);
  return { ...variant, ...sections, label: isNamedSo ? modelName(sections.steps) : variant.label };
}
