// An experiment whose last step learns without labels. Its data may have a target, which only colours and scores.
import { invalid } from "./check.js";
import { definitionOf, taskOf } from "./steps.js";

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
 * @param {Data} data
 * @param {Step[]} steps
 * @param {string} path The data's.
 */
export function checkTargetIsThere(data, steps, path) {
  if (data.target !== false) return;
  const needy = taskOf(steps) ? steps.at(-1) : steps.find((step) => definitionOf(step).taskParams);
  if (!needy) return;
  throw invalid(
    `${path}.target`,
    `is false, but ${needy.type} needs a target. Name one, or use steps that need none, such as KernelPCA or OneClassSVM.`,
  );
}
