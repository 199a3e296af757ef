// Sets an experiment's parameters by name.
import { definitionOf, isFormula, locate, sectionsWith } from "../../js/inspect/index.js";
import { formatValue } from "../shared/format.js";

/**
 * @import { Experiment, Patch, Variant } from "./controller.js"
 * @typedef {import("../../js/inspect/index.js").Place} Place
 */

export { locate };

/**
 * @param {Experiment} experiment
 * @param {Record<string, unknown>} values
 * @param {number | null} [variant] One variant, or null for the experiment itself. Left out, all follow.
 * @returns {Patch}
 */
export function patchOf(experiment, values, variant) {
  const variants = experiment.variants.map((own, index) => {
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
const CHOICE_NAMES = {
  rbf: "RBF",
  poly: "polynomial",
  laplacian: "Laplacian",
  matern: "Matérn",
  squared_hinge: "squared hinge",
  f_classif: "F test of classes",
  f_regression: "F test of an amount",
  passthrough: "none",
};

/** @param {any} value A parameter's value, or a whole step. @returns {string} */
export const choiceName = (value) =>
  typeof value?.type === "string" ? modelName([value]) : (CHOICE_NAMES[String(value)] ?? formatValue(value));

/**
 * Such as "SVM, RBF".
 * @param {import("../../js/inspect/index.js").Step[]} steps
 */
export function modelName(steps) {
  const model = steps[steps.length - 1];
  const before = steps.slice(0, -1).filter(({ type }) => type !== "StandardScaler");
  const notes = [
    ...before.map((step) => definitionOf(step).title),
    ...(model.kernel ? [isFormula(model.kernel) ? "formula" : choiceName(model.kernel)] : []),
    ...(model.calibration ? ["calibrated"] : []),
  ];
  return [definitionOf(model).title, ...notes].join(", ");
}

/**
 * A variant with some sections replaced. If its label is just its model's name, perhaps with a number, it follows the model.
 * @param {Variant} variant
 * @param {Partial<Variant>} sections
 */
export function changedVariant(variant, sections) {
  const isNamedSo = variant.steps && variant.label.replace(/ \(\d+\)$/, "") === modelName(variant.steps);
  const name = isNamedSo && sections.steps && modelName(sections.steps);
  const label = name && !variant.label.startsWith(`${name} (`) ? name : variant.label;
  return { ...variant, ...sections, label };
}
