import { asFormula, bareName, gridsOf } from "../../../js/inspect/index.js";
import { readFormula, withListsFor } from "../formulas.js";
import { locate } from "../params.js";
import { setSteps, withUnitRangeBefore } from "./model.js";

/**
 * @import { Step } from "../formulas.js"
 * @import { Controller } from "../controller.js"
 *
 * @typedef {object} Target Which kernel is meant.
 * @property {string} name Its control's name: `kernel`, or in full, such as `svc__kernel`.
 * @property {Step} step The step that has it.
 * @property {number | null} [variant] As for `Controller.setParams`.
 */

/**
 * Sets parameters of the kernel's step.
 * @param {Controller} controller
 * @param {Target} target
 * @param {Record<string, unknown>} values
 * @param {import("../history.js").Edit} [change]
 */
export function setBesideKernel(controller, { name, variant }, values, change) {
  const entries = Object.entries(values).map(([key, value]) => [name.replace(/kernel$/, key), value]);
  controller.setParams(Object.fromEntries(entries), { ...change, variant });
}

/**
 * @param {Controller} controller
 * @param {Target} target
 */
export const editAsFormula = (controller, target) =>
  setBesideKernel(controller, target, asFormula(target.step));

/** @param {Controller} controller */
const searchedNames = ({ experiment }) =>
  [experiment, ...experiment.variants].flatMap(({ search }) =>
    gridsOf(search?.grid ?? {})
      .flatMap(Object.keys)
      .map(bareName),
  );

/**
 * Takes the text as the kernel, or else changes nothing and gives its mistake.
 * @param {Controller} controller
 * @param {Target} target
 * @param {string} text
 * @param {{ width: number, meant?: string[], spell?: string }} how All that is typed in one `spell` is undone together.
 */
export function typeFormula(controller, target, text, { spell, ...context }) {
  const read = readFormula(text, target.step, { ...context, searched: searchedNames(controller) });
  if (read.mistake) return read.mistake;
  if (text !== target.step.kernel)
    setBesideKernel(controller, target, { kernel: text, ...read }, { gesture: spell, mayPause: true });
  return null;
}

/**
 * @param {Controller} controller
 * @param {Target} target
 * @param {(typeof import("../formulas.js").STARTING_POINTS)[number]} start
 * @param {number} width
 */
export function startFrom(controller, { name, variant }, { kernel, values, needsNonNegative }, width) {
  const experiment = controller.variant(variant ?? undefined);
  const { steps } = experiment;
  const at = steps.indexOf(/** @type {Step} */ (locate(experiment, name)?.owner));
  const searched = searchedNames(controller);
  const kept = Object.entries(steps[at].kernelParams ?? {}).filter(([known]) => searched.includes(known));
  const step = withListsFor(
    { ...steps[at], kernel, kernelParams: { ...Object.fromEntries(kept), ...values } },
    width,
  );
  const changed = steps.with(at, step);
  setSteps(controller, needsNonNegative ? withUnitRangeBefore(changed, at) : changed, variant);
}
