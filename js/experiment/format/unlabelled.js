// An experiment whose last step learns without labels. Its data may have a target, which only colours and scores.
import { invalid } from "./check.js";
import { tagsOf, taskOf } from "./steps.js";

/**
 * @import { Data } from "./data.js"
 * @import { Step } from "./steps.js"
 */

/**
 * No target is guessed for such a model, unless the data say what the target holds.
 * @param {Data} data
 * @param {Step[]} steps
 * @returns {Data}
 */
export const withoutGuessedTarget = (data, steps) =>
  !taskOf(steps) && data.target === null && data.task === null && data.positiveClass === null
    ? { ...data, target: false }
    : data;

/**
 * Refuses what needs labels where there are none, or none are used.
 * @param {{ data: Data, steps: Step[] }} experiment
 * @param {(name: string) => string} pathOf
 */
export function checkUnlabelled({ data, steps }, pathOf) {
  const model = steps[steps.length - 1];
  if (taskOf(steps)) {
    if (data.target !== false) return;
    throw invalid(
      `${pathOf("data")}.target`,
      `is false, but ${model.type} needs a column to predict. Name one, or end the steps with KernelPCA or OneClassSVM.`,
    );
  }
  if (data.weight !== undefined && !tagsOf(model).weights) {
    throw invalid(`${pathOf("data")}.weight`, `is given, but ${model.type} cannot weight rows. Remove it.`, {
      values: { cause: "no-weights", type: model.type },
    });
  }
}
