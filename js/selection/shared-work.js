// Cuts a list of settings into tasks so that as much work as possible is shared.
import { Pipeline } from "../estimators/compose/pipeline.js";
import { replaceSteps, stepKeys } from "../estimators/compose/replace-steps.js";
import { sharesWork } from "./fold-task.js";
import { fullKey } from "./grids.js";
import { failure } from "./outcome.js";
import { paramFinder } from "./params.js";

/**
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Setting } from "./fold-task.js"
 * @import { Fold } from "./folds.js"
 * @import { Entry } from "./plan.js"
 * @import { Problem } from "./problem.js"
 * @import { ScoreTable } from "./score-table.js"
 *
 * @typedef {{ row: number, setting: Setting, candidate: Model }} Member A row of the table, and its unfitted model.
 * @typedef {{ input: string, settings: Setting[], rows: number[], sources: number[] }} Group A task on each fold.
 */

/** Keeps a task short enough to cancel, and leaves work for the other workers. */
const LONGEST_PATH = 64;

/** Gives equal values equal numbers. They may be functions or estimators, so they are told apart by identity. */
function numbering() {
  /** @type {Map<unknown, number>} */
  const ids = new Map();
  return (/** @type {unknown} */ value) => ids.get(value) ?? ids.set(value, ids.size).size - 1;
}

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
 * Groups rows by all that a path cannot vary. Rows that differ only in idle parameters share one fit.
 * @param {Model} model
 * @param {{ usesPaths: boolean }} options
 * @returns {{ add: (member: Member) => void, groups: Group[] }}
 */
function sharedGroups(model, { usesPaths }) {
  const idOf = numbering();
  /** @type {Map<string, { id: number, reach: string, find: ReturnType<typeof paramFinder> }>} */
  const known = new Map();
  /** @type {Map<string, Group>} */
  const open = new Map();
  /** @type {Map<string, { group: Group, source: number }>} */
  const fits = new Map();
  /** @type {Group[]} */
  const groups = [];

  /** @param {string} key */
  function describe(key) {
    const found = known.get(key) ?? {
      id: idOf(fullKey(model, key)),
      reach: reachOf(model, key),
      find: paramFinder(model, key),
    };
    known.set(key, found);
    return found;
  }

  /** @param {Member} member */
  function add({ row, setting, candidate }) {
    /** @type {Record<string, string>} */
    const signs = { input: `${candidate._isPairwise}`, fit: "", path: "" };
    for (const [key, value] of Object.entries(setting)) {
      const { id, reach, find } = describe(key);
      if (find(candidate)) signs[reach === "path" && !usesPaths ? "fit" : reach] += ` ${id}=${idOf(value)}`;
    }
    const shared = signs.input + signs.fit;
    let fit = fits.get(shared + signs.path);
    if (!fit) {
      const group = open.get(shared) ?? { input: signs.input, settings: [], rows: [], sources: [] };
      if (group.settings.length === 0) groups.push(group);
      fit = { group, source: group.settings.push(setting) - 1 };
      fits.set(shared + signs.path, fit);
      if (group.settings.length < LONGEST_PATH) open.set(shared, group);
      else open.delete(shared);
    }
    fit.group.rows.push(row);
    fit.group.sources.push(fit.source);
  }

  return { add, groups };
}

/** @returns {ReturnType<typeof sharedGroups>} */
function separateGroups() {
  /** @type {Group[]} */
  const groups = [];
  return {
    groups,
    add: ({ row, setting }) => groups.push({ input: "", settings: [setting], rows: [row], sources: [0] }),
  };
}

/**
 * The tasks that score every setting on every fold. A setting that the model refuses is entered in the table as
 * failed, and gets no task. The problem's `variants` become the models that these settings' whole steps make.
 * @param {Problem} problem
 * @param {{ model?: Model, settings: Setting[], folds: Fold[], table: ScoreTable, scoresTrain?: boolean,
 *   isCold?: boolean }} job `model` is what the settings are of, if not the problem's. `isCold` fits each on its own.
 * @returns {Entry[]}
 */
export function settingEntries(
  problem,
  { model: given = problem.model, settings, folds, table, scoresTrain, isCold },
) {
  const idOf = numbering();
  /** @type {Map<string, { model: Model } & ReturnType<typeof sharedGroups>>} */
  const families = new Map();
  for (const [row, whole] of settings.entries()) {
    try {
      const { model, params: setting } = replaceSteps(given, whole);
      const candidate = model.clone(setting);
      const steps = stepKeys(given, whole)
        .map((key) => `${key}=${idOf(whole[key])}`)
        .join();
      const family = families.get(steps) ?? {
        model,
        ...(sharesWork(problem, model) ? sharedGroups(model, { usesPaths: !isCold }) : separateGroups()),
      };
      families.set(steps, family);
      family.add({ row, setting, candidate });
    } catch (error) {
      for (const fold of folds.keys()) table.set(row, fold, failure(error));
    }
  }
  problem.variants = Array.from(families.values(), ({ model }) => model);

  // Folds vary fastest, so that whole candidates finish early and a heat map fills in.
  return [...families.values()].flatMap(({ groups }, variant) =>
    groups.flatMap(({ input, settings, rows, sources }) =>
      folds.map(({ train, test }, fold) => ({
        task: { train, test, variant, settings, inputKey: `${fold} ${variant} ${input}`, scoresTrain },
        rows,
        sources,
        fold,
      })),
    ),
  );
}
