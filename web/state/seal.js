// A test score is sealed until a person looks at it. `view.revealed` names the models whose score is open, and
// `view.looks` counts the looks at the present test rows.
import { keyOf } from "../shared/keys.js";

/**
 * @import { Subject } from "../catalog/tasks.js"
 * @import { Experiment } from "./controller.js"
 * @import { View } from "./view.js"
 */

/** Such as "steps" for the model as it is set, or "best 2" for the winner of a variant's search. @param {Subject} subject */
const nameOf = ({ variant, model = "steps" }) => (variant === undefined ? model : `${model} ${variant}`);

/** Undoes `nameOf`. @param {string} name */
function subjectOf(name) {
  const [model, variant] = name.split(" ");
  return /** @type {Subject} */ ({ model, variant: variant === undefined ? undefined : Number(variant) });
}

/** @param {Experiment} experiment */
const testRowsKey = ({ data, split }) => keyOf([data, split]);

/** @type {(view: View, subject: Subject) => boolean} */
export const isRevealed = ({ sealed, revealed = [] }, subject) =>
  sealed === false || revealed.includes(nameOf(subject));

/** @type {(view: View, subject: Subject) => Partial<View>} What a look changes in the view. */
export const lookAt = ({ revealed = [], looks = 0 }, subject) => ({
  revealed: [...revealed, nameOf(subject)],
  looks: looks + 1,
});

/**
 * The view after a change. A model that has changed is sealed again, and other test rows have had no look.
 * @param {Experiment} before
 * @param {Experiment} after
 * @param {(experiment: Experiment, subject: Subject) => string} modelKey All that a model depends on.
 * @returns {View}
 */
export function resealed(before, after, modelKey) {
  const { revealed, looks } = after.view;
  const isSame = (/** @type {Subject} */ subject) => modelKey(after, subject) === modelKey(before, subject);
  return {
    ...after.view,
    revealed: revealed?.filter((name) => isSame(subjectOf(name))),
    looks: testRowsKey(after) === testRowsKey(before) ? looks : undefined,
  };
}

/** Remembers the looks at each set of test rows, so that neither Undo nor a visit to other data takes one back. */
export class LookCounter {
  /** @type {Map<string, number>} */
  #looks = new Map();

  /**
   * @param {Experiment} experiment
   * @returns {Experiment} With every look that its test rows have had.
   */
  counted(experiment) {
    const key = testRowsKey(experiment);
    const looks = Math.max(this.#looks.get(key) ?? 0, experiment.view?.looks ?? 0);
    if (looks === 0) return experiment;
    this.#looks.set(key, looks);
    return { ...experiment, view: { ...experiment.view, looks } };
  }
}
