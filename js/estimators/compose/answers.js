// A classifier's answers as plain values, which can be joined block by block and sent between threads.
import { inBlocks } from "../../core/blocks.js";

/**
 * @import { Labels } from "../../core/labels.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Answers } from "./delegate.js"
 * @typedef {{ predicted: Labels, decisions: Float64Array | Matrix, probabilities?: Matrix }} AnswerValues
 */

/**
 * @param {Answers} answers
 * @returns {AnswerValues}
 */
export const valuesOf = (answers) => ({
  predicted: answers.predict(),
  decisions: answers._classScores(),
  probabilities: answers.predictProba?.(),
});

/**
 * @param {Matrix} X
 * @param {(rows: Matrix) => Answers} answer
 * @param {number} [width] As for `inBlocks`.
 * @returns {Answers}
 */
export function answersInBlocks(X, answer, width) {
  /** @type {Labels} */
  let classes = [];
  /** @param {Matrix} rows */
  function valuesAt(rows) {
    const answers = answer(rows);
    classes = answers.classes;
    return valuesOf(answers);
  }
  const { predicted, decisions, probabilities } = inBlocks(X, valuesAt, width);
  return {
    classes,
    predict: () => predicted,
    _classScores: () => decisions,
    predictProba: probabilities && (() => probabilities),
  };
}
