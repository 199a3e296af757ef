// Drawing, moving and erasing points. An edit touches one row of the table, and no other row changes its part.
import { areEnough, columnsOf, isBlank, pointsIn } from "../../shared/drawn-points.js";
import { carriedSearch } from "../carried-search.js";

/**
 * @import { Data, Experiment, Label } from "../../../js/inspect/index.js"
 * @import { Controller } from "../controller.js"
 *
 * @typedef {Experiment["split"]} Split
 * @typedef {{ data: Data, split: Split }} Draft A table whose columns are spelt out, and a split that lists its rows.
 * @typedef {Draft & { ranges?: unknown, gesture?: string }} Edit `ranges` are the axes, which then hold still.
 * @typedef {{ x: number, y: number }} At
 */

/**
 * Whether an experiment can be edited as it is. If not, the worker makes its draft.
 * @param {Draft} experiment
 */
export const isDraft = ({ data, split }) =>
  Boolean(columnsOf(data) && (split.rows || split.testSize + split.validationSize === 0 || isBlank(data)));

/**
 * @param {Draft} experiment
 * @param {{ data: Partial<Data>, split: Split } | null} [made] What the worker says that it lacks to be a draft.
 * @returns {Draft | undefined}
 */
export function editOf({ data, split }, made) {
  if (isDraft({ data, split })) return { data, split };
  return made
    ? { data: /** @type {Data} */ ({ ...(data.table && data), ...made.data }), split: made.split }
    : undefined;
}

/** @param {Data} data */
const rowsOf = (data) => /** @type {unknown[][]} */ (data.table?.rows);

/**
 * The data with a row's number in the file retired, so that the rows below keep theirs when it goes.
 * @param {Data} data
 * @param {number} row
 */
function skipping(data, row) {
  const skipped = (data.table?.skippedRows ?? [1]).toSorted((a, b) => a - b);
  const number = skipped.reduce((reached, one) => reached + Number(one <= reached), row + 1);
  return /** @type {Data} */ ({ ...data, table: { ...data.table, skippedRows: [...skipped, number] } });
}

/** In the library's order. @param {Data} data */
const classesIn = (data) =>
  data.task !== "classification" || isBlank(data)
    ? []
    : [...new Set(pointsIn(data).map(({ label }) => label))].sort((a, b) => (a < b ? -1 : 1));

/**
 * Each class keeps its colour, and a new one takes the first that is free.
 * @param {Label[]} before
 * @param {Label[]} after
 * @param {number[]} colours Of `before`.
 * @returns {number[] | undefined} Nothing if they are the usual ones.
 */
function coloursAfter(before, after, colours = [...before.keys()]) {
  const kept = after.map((label) => colours[before.indexOf(label)]);
  const free = [...after.keys()].filter((colour) => !kept.includes(colour));
  const all = kept.map((colour) => colour ?? /** @type {number} */ (free.shift()));
  return all.some((colour, code) => colour !== code) ? all : undefined;
}

/**
 * @param {Controller} controller
 * @param {Edit} edit
 * @param {unknown[][]} rows
 * @param {Split} split
 * @param {import("../controller.js").Change} [change]
 */
function commit(controller, { data, ranges, gesture }, rows, split, change = { gesture }) {
  const { view, experiment } = controller;
  const edited = /** @type {Data} */ ({ ...data, table: { ...data.table, rows } });
  const [before, after] = [data, edited].map(classesIn);
  const keepsPositive = after.length === 2 && after.includes(/** @type {Label} */ (data.positiveClass));
  // A first few points are too few to spare any.
  const isStarting = isBlank(data) || isBlank(edited);
  const parts = isStarting ? { ...split, testSize: 0, validationSize: 0, rows: undefined } : split;
  /** A search that was scored on the validation rows takes folds when those go. @param {Experiment} whole */
  const searchOf = (whole) =>
    isStarting && { search: carriedSearch(whole.search, whole, { ...whole, split: parts }) };
  controller.update(
    {
      data: { ...edited, positiveClass: keepsPositive ? data.positiveClass : null },
      split: parts,
      ...searchOf(experiment),
      // The listed rows are those of this table alone.
      variants: experiment.variants.map((own) =>
        own.data
          ? { split: experiment.split, ...own }
          : { ...own, ...(own.search && searchOf({ ...experiment, ...own })) },
      ),
      expect: {},
      view: { ranges, ...view, colours: coloursAfter(before, after, view.colours) },
    },
    change,
  );
}

/**
 * @param {Data} data
 * @param {unknown[]} cells
 * @param {At} at
 */
function placed(data, cells, at) {
  const { x, y } = /** @type {At} */ (columnsOf(data));
  return cells.with(x, at.x).with(y, at.y);
}

/**
 * It comes last in the table, with gaps in the unused columns, and joins the training rows.
 * @param {Controller} controller
 * @param {Edit} edit
 * @param {At & { label?: Label }} point
 */
export function addPoint(controller, edit, point) {
  const { data, split } = edit;
  const cells = (data.table?.columns ?? []).map((name) => (name === data.target ? point.label : null));
  const rows = split.rows && { ...split.rows, train: [...split.rows.train, pointsIn(data).length] };
  commit(controller, edit, [...rowsOf(data), placed(data, cells, point)], { ...split, rows });
}

/**
 * @param {Controller} controller
 * @param {Edit} edit
 * @param {number} index Among `pointsIn`.
 * @param {At} at
 */
export function movePoint(controller, edit, index, at) {
  const { data, split } = edit;
  const { row } = pointsIn(data)[index];
  commit(controller, edit, rowsOf(data).with(row, placed(data, rowsOf(data)[row], at)), split);
}

/**
 * @param {Controller} controller
 * @param {Edit} edit
 * @param {number} index Among `pointsIn`.
 * @returns {boolean} False if the point stays, since the model would have nothing to learn from without it.
 */
export function erasePoint(controller, edit, index) {
  const { data, split } = edit;
  const points = pointsIn(data);
  const training = (split.rows?.train ?? [...points.keys()]).filter((at) => at !== index);
  const labels = training.map((at) => points[at].label);
  if (!isBlank(data) && !areEnough(labels, data)) return false;
  /** @param {number[]} part */
  const without = (part) => part.filter((at) => at !== index).map((at) => (at > index ? at - 1 : at));
  const { rows: listed } = split;
  const rows = listed && {
    train: without(listed.train),
    validation: without(listed.validation),
    test: without(listed.test),
  };
  const { row } = points[index];
  commit(controller, { ...edit, data: skipping(data, row) }, rowsOf(data).toSpliced(row, 1), {
    ...split,
    rows,
  });
  return true;
}

/**
 * The empty canvas is another experiment, so that the table stays in the list.
 * @param {Controller} controller
 * @param {Edit} edit
 */
export function clearPoints(controller, edit) {
  const data = /** @type {Data} */ ({ ...edit.data, table: { ...edit.data.table, skippedRows: [] } });
  commit(controller, { ...edit, data }, [], edit.split, { identity: {} });
}
