// Which of a search's candidates is taken, and what there is to say about the choice.
import { collectWarnings, KernelscopeError } from "../core/errors.js";
import { winnerDoubts } from "./doubts.js";
import { rankResults } from "./ranking.js";
import { ONE_STANDARD_ERROR, simplestIndex } from "./simplest.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { SearchResult } from "./ranking.js"
 */

/** @param {Warning} failure That of the first candidate. */
const noWinner = ({ code, message, problem = message, values, remedies = [] }) =>
  new KernelscopeError(code, `No candidate has a score on every fold, so none can win. ${problem}`, {
    values: { ...values, noWinner: true },
    remedies: [...remedies, { action: "fewer-folds" }, { action: "shuffle-folds" }],
  });

/**
 * @param {Model} model
 * @param {SearchResult[]} unranked
 * @param {{ refit: boolean | string, repeats: number }} rule `repeats` is how many times over the folds test the rows.
 */
export function pickWinner(model, unranked, { refit, repeats }) {
  const { results, tied } = rankResults(unranked);
  if (tied.length === 0) throw noWinner(/** @type {Warning} */ (results[0].error));
  const { warnings, warn } = collectWarnings();
  const bestIndex =
    refit === ONE_STANDARD_ERROR
      ? simplestIndex(model, results, { bestIndex: tied[0], repeats }, warn)
      : tied[0];
  return { results, tied, bestIndex, doubts: [...winnerDoubts(results, bestIndex), ...warnings] };
}
