// A plan is a list of tasks and what to make of their scores. It runs at once, or in the background.
import { savedOrNull } from "../background/portable.js";
import { copyOf } from "../core/matrix.js";
import { isPlainData } from "../estimators/compose/delegate.js";
import { runOptions, runTasks } from "../parallel/run.js";
import { taskRunner } from "./fold-task.js";
import { JOURNAL } from "./journal.js";
import { scoresByFunction } from "./problem.js";

/**
 * @import { RunOptions } from "../parallel/run.js"
 * @import { Setting, Task } from "./fold-task.js"
 * @import { Outcome } from "./outcome.js"
 * @import { Journal } from "./journal.js"
 * @import { Problem } from "./problem.js"
 * @import { ScoreTable } from "./score-table.js"
 *
 * @typedef {object} Entry A task, and where its outcomes go in the table.
 * @property {Task} task
 * @property {number[]} rows
 * @property {number[]} [sources] For each row, which outcome it gets, if that is not each in turn.
 * @property {number} fold
 * @property {number} [place] Its place among the tasks, if a journal is kept.
 */
/**
 * @template Result
 * @typedef {object} Plan
 * @property {Problem} problem
 * @property {ScoreTable} table
 * @property {Iterable<Entry>} entries The same whatever the number of workers.
 * @property {Setting[]} [settings] Every setting that the tasks use.
 * @property {(rows: number[]) => object} [progress] What to report, besides or in place of the count, once these rows changed.
 * @property {() => Result} finish
 */

/**
 * @param {ScoreTable} table
 * @param {Entry} entry
 * @param {Outcome[]} outcomes
 */
function record(table, { rows, sources, fold }, outcomes) {
  for (const [i, row] of rows.entries()) table.set(row, fold, outcomes[sources?.[i] ?? i]);
}

/**
 * Enters the outcomes of the tasks that are finished, and gives the others.
 * @param {ScoreTable} table
 * @param {Iterable<Entry>} entries
 * @param {Map<number, Outcome[]>} finished
 */
const replay = (table, entries, finished) =>
  Array.from(entries).flatMap((entry, place) => {
    const outcomes = finished.get(place);
    if (outcomes) record(table, entry, outcomes);
    return outcomes ? [] : { ...entry, place };
  });

/**
 * @template Result
 * @param {Plan<Result>} plan
 */
export function runPlan({ problem, table, entries, finish }) {
  const run = taskRunner(problem);
  for (const entry of entries) record(table, entry, run(entry.task));
  return finish();
}

/**
 * The problem as a worker receives it, or null if it holds a user's code, which cannot leave this thread.
 * @param {Problem} problem
 * @param {Setting[]} settings
 */
function portable(problem, settings) {
  if (scoresByFunction(problem) || !isPlainData(settings)) return null;
  const saved = [problem.model, ...(problem.variants ?? [])].map((model) => savedOrNull(model.clone()));
  const [model, ...variants] = saved;
  return saved.every(Boolean) ? { ...problem, model, variants } : null;
}

/**
 * @template Result
 * @template {object} [Progress={}]
 * @param {string} owner
 * @param {Plan<Result>} plan
 * @param {RunOptions<{ done: number, total: number } & Progress> & { [JOURNAL]?: Journal }} [options]
 * @returns {Promise<Result>}
 */
export async function runPlanAsync(
  owner,
  { problem, table, entries, settings = [], progress, finish },
  options,
) {
  const { workers, signal, onProgress } = runOptions(owner, options);
  // The caller is free to reuse its X while this runs.
  problem.X = copyOf(problem.X);
  /** @param {number[]} rows */
  const report = (rows) => onProgress?.({ done: table.done, total: table.total, ...progress?.(rows) });
  const finished = options?.[JOURNAL]?.nextPlan();
  const left = finished ? replay(table, entries, finished) : entries;
  if (finished?.size) report(Array.from({ length: table.rows }, (_, row) => row));
  await runTasks({
    entries: left,
    shared: () => portable(problem, settings),
    runHere: taskRunner(problem),
    workers,
    signal,
    onResult(entry, outcomes) {
      record(table, entry, outcomes);
      finished?.set(Number(entry.place), outcomes);
      report(entry.rows);
    },
  });
  return finish();
}
