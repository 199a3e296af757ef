// Cuts a list of settings into tasks so that as much work as possible is shared.
import { Pipeline } from "../estimators/compose/pipeline.js";
import { failure, sharesWork } from "./fold-task.js";

/**
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Setting } from "./fold-task.js"
 * @import { Fold } from "./folds.js"
 * @import { Entry } from "./plan.js"
 * @import { Problem } from "./problem.js"
 * @import { ScoreTable } from "./score-table.js"
 */

/** Keeps a task short enough to cancel, and leaves work for the other workers. */
const LONGEST_PATH = 64;

/**
 * What changing a parameter makes it necessary to redo.
 * @param {Model} model
 * @param {string} key
 * @returns {"input" | "fit" | "path"}
 */
function reachOf(model, key) {
  const { index, name } = model instanceof Pipeline ? model._locate(key) : { index: 0, name: key };
  if (model instanceof Pipeline && index < model.steps.length - 1) return "input";
  return (model._last ?? model)._sharesAlong?.(name) ? "path" : "fit";
}

/**
 * The rows of the table, grouped by all that a path cannot vary.
 * @param {Model} model
 * @param {Map<number, Setting>} settings By row.
 * @param {boolean} usePaths
 */
function groupRows(model, settings, usePaths) {
  /** @type {Map<unknown, number>} Values may be functions, so they are told apart by identity. */
  const ids = new Map();
  /** @param {Setting} setting @param {string[]} keys */
  const signature = (setting, keys) =>
    keys.map((key) => ids.get(setting[key]) ?? ids.set(setting[key], ids.size).size - 1).join();

  const keys = Object.keys(settings.values().next().value ?? {});
  const inputKeys = keys.filter((key) => reachOf(model, key) === "input");
  const fitKeys = keys.filter((key) => !usePaths || reachOf(model, key) !== "path");
  const hasPath = fitKeys.length < keys.length;
  /** @type {{ input: string, rows: number[] }[]} */
  const groups = [];
  /** @type {Map<string, number[]>} */
  const open = new Map();
  for (const [row, setting] of settings) {
    const fit = signature(setting, fitKeys);
    const rows = open.get(fit) ?? [];
    if (rows.length === 0) {
      groups.push({ input: `${signature(setting, inputKeys)} ${model.clone(setting)._isPairwise}`, rows });
    }
    rows.push(row);
    if (hasPath && rows.length < LONGEST_PATH) open.set(fit, rows);
    else open.delete(fit);
  }
  return groups;
}

/**
 * The tasks that score every setting on every fold. A setting that the model refuses is entered in the table as
 * failed, and gets no task.
 * @param {Problem} problem
 * @param {{ settings: Setting[], folds: Fold[], table: ScoreTable, scoresTrain?: boolean }} job
 * @returns {Iterable<Entry>}
 */
export function settingEntries(problem, { settings, folds, table, scoresTrain }) {
  /** @type {Map<number, Setting>} */
  const valid = new Map();
  for (const [row, setting] of settings.entries()) {
    try {
      problem.model.clone(setting);
      valid.set(row, setting);
    } catch (error) {
      for (const fold of folds.keys()) table.set(row, fold, failure(error));
    }
  }
  const groups = sharesWork(problem)
    ? groupRows(problem.model, valid, !scoresTrain)
    : Array.from(valid.keys(), (row) => ({ input: "", rows: [row] }));

  // Folds vary fastest, so that whole candidates finish early and a heat map fills in.
  return groups.flatMap(({ input, rows }) => {
    const chosen = rows.map((row) => settings[row]);
    return folds.map(({ train, test }, fold) => ({
      task: { train, test, settings: chosen, inputKey: `${fold} ${input}`, scoresTrain },
      rows,
      fold,
    }));
  });
}
