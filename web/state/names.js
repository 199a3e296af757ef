// No two models on show have one name.
import { modelName } from "./params.js";

/** @import { Experiment, Variant } from "./controller.js" */

/**
 * A name that is taken, by the experiment's own model or an earlier variant, gains a number: "SVM, RBF (2)".
 * @param {Variant[]} variants
 * @param {Experiment} experiment
 * @returns {Variant[]} The same list, if none is.
 */
export function namedApart(variants, { steps }) {
  const taken = new Set([modelName(steps)]);
  const isFree = (/** @type {string} */ label) =>
    !taken.has(label) && !variants.some((one) => one.label === label);
  const named = variants.map((variant) => {
    let { label } = variant;
    if (taken.has(label)) {
      const stem = label.replace(/ \(\d+\)$/, "");
      for (let number = 2; !isFree(label); number++) label = `${stem} (${number})`;
    }
    taken.add(label);
    return label === variant.label ? variant : { ...variant, label };
  });
  return named.every((variant, i) => variant === variants[i]) ? variants : named;
}
