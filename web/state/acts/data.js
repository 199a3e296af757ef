import { keyOf } from "../../shared/keys.js";
import { withData } from "../carried.js";
import { suitsFolds } from "../carried-search.js";
import { withFirstModel } from "../first-model.js";
import { foldsForData } from "../fold-kinds.js";

/** @import { Controller, Experiment } from "../controller.js" */

/**
 * A person's own rows are never replaced: other data start another experiment.
 * @param {Controller} controller
 */
const leaving = ({ experiment }) => (experiment.data.table ? { identity: {} } : {});

/**
 * @param {Controller} controller
 * @param {Record<string, any>} data A generator or a built-in dataset, with its `task`.
 */
export const chooseData = (controller, data) =>
  controller.update(withData(controller.experiment, data), leaving(controller));

/**
 * A new table is an experiment of its own, with a model of its own.
 * @param {Controller} controller
 * @param {{ data: Record<string, any>, split: Record<string, any>, label: string }} table
 */
export const importTable = (controller, { data, split, label }) =>
  controller.update({ ...withFirstModel(controller.experiment, data, split), label }, { identity: {} });

/**
 * The person's own split, changed only where the other columns rule it out.
 * @param {Experiment} experiment
 * @param {Record<string, any>} data
 * @param {Record<string, any>} usual The split that a new table of this kind would get.
 */
function keptSplit({ data: before, split }, data, usual) {
  const kept = { ...split };
  // Listed rows count only those that have a target, in one table, and know no groups.
  if (data.target !== before.target || data.group || data.validation || data.test) delete kept.rows;
  if (data.target !== before.target || data.task !== before.task) {
    kept.stratify = Boolean(usual.stratify) && split.shuffle && (split.stratify || before.task !== data.task);
  }
  for (const [part, size] of /** @type {const} */ ([
    ["test", "testSize"],
    ["validation", "validationSize"],
  ])) {
    // A count of rows is no count of groups, and a part that has lost its file needs rows again.
    const isLost =
      (split[size] >= 1 && data.group !== before.group) || (split[size] === 0 && before[part] && !data[part]);
    if (isLost) kept[size] = usual[size];
  }
  return kept;
}

/**
 * The search, with folds that suit rows which have gained or lost their groups.
 * @param {Experiment} experiment
 * @param {Record<string, any>} data
 */
function regroupedSearch({ search, data: before }, data) {
  if (!search) return null;
  const [cv, nested] = [search.cv, search.nested].map((folds) => folds && foldsForData(folds, before, data));
  const keepsScoring = data.group === before.group || suitsFolds(search.scoring, search, { data });
  return { ...search, cv, nested, scoring: keepsScoring ? search.scoring : undefined };
}

/**
 * Uses the table in hand in another way. Whatever does not depend on the change stays as it is. A model that is still
 * the lab's own is sought anew.
 * @param {Controller} controller
 * @param {{ data: Record<string, any>, split: Record<string, any> }} table `split` is what a new table would get.
 */
export function changeColumns(controller, { data, split: usual }) {
  const { experiment } = controller;
  const before = experiment.data;
  /** @param {string} key */
  const isKept = (key) =>
    keyOf(data[key] ?? null) === keyOf(before[key] ?? null) ||
    `${data[key] ?? ""}${before[key] ?? ""}` === "";
  if (Object.keys({ ...before, ...data }).every((key) => key === "table" || isKept(key))) return;
  const split = keptSplit(experiment, data, usual);
  const { threshold, ...view } = experiment.view;
  const isSameProblem = ["target", "task", "features"].every(isKept);
  const startsAfresh =
    view.firstModel &&
    !(isSameProblem && ["categorical", "group", "weight", "validation", "test"].every(isKept));
  const patch =
    isSameProblem && !startsAfresh
      ? {
          data,
          split,
          search: regroupedSearch(experiment, data),
          expect: {},
          view: isKept("positiveClass") ? experiment.view : view,
        }
      : { ...(startsAfresh ? withFirstModel : withData)(experiment, data, split), label: experiment.label };
  controller.update(patch);
}

/** @param {Controller} controller */
export function startDrawing(controller) {
  const table = { columns: ["x0", "x1", "class"], rows: [], skippedRows: [] };
  const data = { table, target: "class", features: ["x0", "x1"], task: "classification" };
  const patch = withData(controller.experiment, data, { testSize: 0 });
  const view = { ...patch.view, tab: "fit", ranges: { x: [-1, 1], y: [-1, 1] }, tool: 0 };
  controller.update({ ...patch, label: "Your points", view }, { identity: {} });
}
