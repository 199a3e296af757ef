// A table seen as points on a plane: two features and a class, or one feature and an amount.
import { inlineToTable, isMissing } from "../../js/inspect/index.js";

/**
 * @import { Data, Label } from "../../js/inspect/index.js"
 * @typedef {{ row: number, x: number, y: number, label: Label }} Point `row` is its position in the table.
 */

/** The classes of an empty canvas. */
const FIRST_CLASSES = ["A", "B"];
/** No larger table is searched for a second class at every change. */
const MOST_BLANK_ROWS = 2000;

/**
 * @param {Data} data
 * @returns {{ x: number, y: number, target: number } | undefined} Positions in the table, if `data` spells them out.
 */
export function columnsOf({ table, features, target, task }) {
  if (!table || features?.length !== (task === "classification" ? 2 : 1)) return undefined;
  const found = [...features, target].map((name) => table.columns.indexOf(name));
  return found.includes(-1) ? undefined : { x: found[0], y: found[1], target: found[features.length] };
}

/**
 * The rows that have a target, which are those that a split numbers.
 * @param {Data} data One that `columnsOf` knows.
 * @returns {Point[]}
 */
export function pointsIn(data) {
  const { x, y, target } = /** @type {NonNullable<ReturnType<typeof columnsOf>>} */ (columnsOf(data));
  const rows = /** @type {any[][]} */ (data.table?.rows);
  if (rows.length === 0) return [];
  const [{ values }] = inlineToTable({
    columns: [data.target],
    rows: rows.map((row) => [row[target]]),
  }).columns;
  return rows.flatMap((cells, row) =>
    isMissing(values[row])
      ? []
      : { row, x: cells[x], y: cells[y], label: /** @type {Label} */ (values[row]) },
  );
}

/**
 * Whether a model could learn from these.
 * @param {unknown[]} targets
 * @param {Data} data
 */
export const areEnough = (targets, { task }) =>
  (task === "classification" ? new Set(targets).size : targets.length) >= 2;

/**
 * Whether the data are a canvas that has too few points yet to fit a model to.
 * @param {Data} data
 */
export function isBlank(data) {
  const columns = columnsOf(data);
  const rows = data.table?.rows ?? [];
  if (!columns || rows.length > MOST_BLANK_ROWS) return false;
  const { x, y, target } = columns;
  const isDrawable = rows.every((row) => Number.isFinite(row?.[x]) && Number.isFinite(row[y]));
  return (
    isDrawable &&
    !areEnough(
      rows.map((row) => row[target]),
      data,
    )
  );
}

/**
 * A label for one more class, which sorts after the others.
 * @param {readonly Label[]} classes Sorted.
 */
export function nextLabel(classes) {
  const last = classes[classes.length - 1];
  if (typeof last === "number") return last + 1;
  return /^[A-Ya-y]$/.test(String(last)) ? String.fromCharCode(String(last).charCodeAt(0) + 1) : `${last}+`;
}

/**
 * The two classes that a blank canvas offers.
 * @param {Point[]} points
 * @returns {Label[]}
 */
export const classesToDraw = ([first]) =>
  !first || FIRST_CLASSES.includes(String(first.label))
    ? FIRST_CLASSES
    : [first.label, nextLabel([first.label])];

/** For whatever needs a model while the data are blank. */
export const NO_MODEL_YET = "There is no model yet. Draw some points under Fit, or choose other data.";
