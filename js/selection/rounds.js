// A search runs in rounds. Each cross-validates some settings, and the next is chosen from the results so far. A
// grid has one round. No choice depends on the clock or the workers, so a journal can replay any of them.

import { columnOf } from "./outcome.js";
import { toResult } from "./ranking.js";
import { conclude, requireFewFits, ScoreTable, summarise, tallyWarnings } from "./score-table.js";
import { settingEntries } from "./shared-work.js";

/**
 * @import { Warn, Warning } from "../core/errors.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Setting } from "./fold-task.js"
 * @import { Fold } from "./folds.js"
 * @import { Outcome } from "./outcome.js"
 * @import { Plan } from "./plan.js"
 * @import { Problem } from "./problem.js"
 * @import { Level, SearchResult } from "./ranking.js"
 *
 * @typedef {object} Round
 * @property {Setting[]} settings
 * @property {number} [planned] How many settings there are in all the rounds, if there are more than this one.
 * @property {Fold[]} [folds] In place of the search's own, and as many.
 * @property {Level} [level] For rounds whose scores cannot be compared: a later one ranks above an earlier.
 *
 * @typedef {Generator<Round, void, SearchResult[]>} Rounds Each `yield` is answered with that round's results.
 * @typedef {{ problem: Problem, folds: Fold[], warn: Warn }} RoundsContext
 *
 * @typedef {object} Times In seconds.
 * @property {Float64Array} fitTimes For each fold.
 * @property {Float64Array} scoreTimes
 * @property {number} meanFitTime
 * @property {number} meanScoreTime
 *
 * @typedef {{ results: SearchResult[], times: Times[], warnings: Warning[] }} Findings
 */

/**
 * @param {Outcome[]} outcomes One for each fold.
 * @returns {Times}
 */
function timesOf(outcomes) {
  const [fitTimes, scoreTimes] = [columnOf(outcomes, "fitTime"), columnOf(outcomes, "scoreTime")];
  return {
    fitTimes,
    scoreTimes,
    meanFitTime: summarise(fitTimes).meanScore,
    meanScoreTime: summarise(scoreTimes).meanScore,
  };
}

/**
 * A plan for each round. Each must be run before the next is asked for.
 * @param {Rounds} rounds
 * @param {{ problem: Problem, model: Model, folds: Fold[], scoresTrain: boolean, isCold?: boolean }} job
 * @returns {Generator<Plan<void>, Findings>}
 */
export function* planRounds(rounds, { problem, model, folds, scoresTrain, isCold }) {
  /** @type {(SearchResult | null)[]} Null for a candidate with folds still to come. */
  const results = [];
  /** @type {Outcome[][]} For each candidate of the rounds that are over. */
  const finished = [];

  /** @type {(outcomes: Outcome[], metric?: string) => import("./ranking.js").FoldScores} */
  const scoresOf = (outcomes, metric) => ({
    foldScores: columnOf(outcomes, "score", metric),
    trainScores: scoresTrain ? columnOf(outcomes, "trainScore", metric) : undefined,
  });
  /** @type {(params: Setting, outcomes: Outcome[], level?: Level) => SearchResult} */
  const resultOf = (params, outcomes, level) =>
    toResult({
      params,
      ...level,
      ...scoresOf(outcomes),
      metrics:
        problem.metrics &&
        Object.fromEntries(Object.keys(problem.metrics).map((name) => [name, scoresOf(outcomes, name)])),
      error: outcomes.find(({ error }) => error)?.error ?? null,
      warnings: tallyWarnings(outcomes),
    });

  for (let next = rounds.next(); !next.done; ) {
    const start = finished.length;
    const { settings, level, planned = start + settings.length } = next.value;
    requireFewFits(planned * folds.length);
    while (results.length < planned) results.push(null);
    const table = new ScoreTable(settings.length, folds.length);
    const entries = settingEntries(problem, {
      model,
      settings,
      folds: next.value.folds ?? folds,
      table,
      scoresTrain,
      isCold,
    });
    /** @param {Iterable<number>} rows */
    const enter = (rows) => {
      for (const row of rows) {
        if (table.isComplete(row))
          results[start + row] ??= resultOf(settings[row], table.outcomes(row), level);
      }
    };
    enter(settings.keys());
    yield {
      problem,
      table,
      entries,
      settings: entries.flatMap(({ task, fold }) => (fold === 0 ? task.settings : [])),
      progress(rows) {
        enter(rows);
        return { done: start * folds.length + table.done, total: planned * folds.length, results };
      },
      finish: () => enter(settings.keys()),
    };
    for (const row of settings.keys()) finished.push(table.outcomes(row));
    next = rounds.next(/** @type {SearchResult[]} */ (results.slice(start, finished.length)));
  }
  return {
    results: /** @type {SearchResult[]} */ (results.slice(0, finished.length)),
    times: finished.map(timesOf),
    warnings: conclude(finished.flat()),
  };
}
