// Drops the empty columns, and gives each of the others a name of its own.
import { counted, show } from "../core/errors.js";
import { namesByPosition } from "./encode.js";
import { folded, listed, placeholderName, ROW_NAMES } from "./table.js";

/**
 * @import { RawColumn, RawTable } from "./columns.js"
 * @import { Reading } from "./read-table.js"
 */

/** @param {RawColumn} column */
const isEmpty = ({ cells, kind }) => !kind && Array.isArray(cells) && cells.every((cell) => cell === "");

/**
 * Whether a first column with no heading labels the rows. pandas' index repeats where tables were joined.
 * @param {RawColumn} column
 */
const labelsRows = ({ cells }) =>
  [...cells].every((cell) => /^\d+$/.test(String(cell))) ||
  (new Set(cells).size === cells.length && ![...cells].some((cell) => /^-?\d*[.,]\d+$/.test(String(cell))));

/**
 * @param {RawColumn[]} columns
 * @param {Reading} reading
 */
function makeDistinct(columns, { warn }) {
  const taken = new Set(columns.map(({ name }) => name));
  /** @type {Map<string, number>} */
  const lastSuffix = new Map();
  /** @type {string[]} */
  const renamed = [];
  const distinct = columns.map((column) => {
    let suffix = (lastSuffix.get(column.name) ?? 0) + 1;
    while (suffix > 1 && taken.has(`${column.name}_${suffix}`)) suffix += 1;
    lastSuffix.set(column.name, suffix);
    if (suffix === 1) return column;
    const name = `${column.name}_${suffix}`;
    taken.add(name);
    renamed.push(show(name));
    return { ...column, name };
  });
  if (renamed.length > 0)
    warn("repeated-name", `Some column names repeat; the later ones became ${listed(renamed)}.`);
  return distinct;
}

/**
 * @param {RawTable} raw
 * @param {Reading} reading
 * @returns {RawColumn[]}
 */
export function nameColumns({ columns, hasHeader }, reading) {
  const { trained, warn } = reading;
  if (trained && !hasHeader) {
    const { names, placed } = placeColumns(columns, trained);
    warn("by-position", `The file has no header, so its columns were taken as ${listed(names.map(show))}.`);
    return placed.map((column, j) => ({ ...column, name: names[j] }));
  }
  const asked = [reading.numberColumns, reading.stringColumns, trained?.features.map(({ name }) => name)];
  const wanted = new Set(asked.flatMap((names) => names ?? []).map((name) => folded(String(name))));
  const isDropped = columns.map((column) => isEmpty(column) && !wanted.has(folded(column.name)));
  const dropped = columns.flatMap(({ name }, j) =>
    isDropped[j] ? [name ? show(name) : `number ${j + 1}`] : [],
  );
  if (dropped.length > 0)
    warn("empty-columns", `Dropped ${counted(dropped.length, "empty column")}: ${listed(dropped)}.`);

  const kept = columns.filter((_, j) => !isDropped[j]);
  const named = kept.map((column, j) => {
    if (column.name) return column;
    const isRowNames = hasHeader && j === 0 && labelsRows(column);
    return { ...column, name: isRowNames ? ROW_NAMES : placeholderName(j) };
  });
  const invented = named.filter((column, j) => column !== kept[j]).map(({ name }) => show(name));
  if (hasHeader && invented.length > 0)
    warn("unnamed-columns", `Columns with no heading were named ${listed(invented)}.`);
  return makeDistinct(named, reading);
}

/**
 * In a few rows an empty column may be a missing value, so it is dropped only if the count is wrong with it.
 * @param {RawColumn[]} columns
 * @param {NonNullable<Reading["trained"]>} trained
 */
function placeColumns(columns, trained) {
  const filled = columns.filter((column) => !isEmpty(column));
  const fitsWhole = filled.length !== trained.columns.length && columns.length <= trained.columns.length;
  const placed = fitsWhole ? columns : filled;
  return { names: namesByPosition(placed.length, trained), placed };
}
