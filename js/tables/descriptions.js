// Rows that say something about the columns, and so are neither their names nor data.
import { looksNumeric } from "./cells.js";

/**
 * @import { Cell } from "./cells.js"
 * @import { Row } from "./layout.js"
 */

const UNIT =
  /^(?:[([].*[)\]]|[kcmµnd]?(?:m|g|l|s|Hz|Pa|W|V|J)[²³23]?|°?[CFK]|[%$€£]|h|min|years?|days?|\S+\/\S+)$/;

/** As Orange, R, pandas, Qualtrics and databases write them. */
const TYPE =
  /^(?:[cdst]|<\w{3,5}>|(?:u?int|float)\d*|(?:var)?char(?:\(\d+\))?|continuous|discrete|string|str|text|time|date(?:time)?\S*|numeric(?:al)?|number|num|integer|real|double|decimal|nominal|ordinal|categorical|category|factor|character|object|binary|bool(?:ean)?|logical|\{"ImportId":.*)$/i;

/** Orange's flags, and their like. */
const ROLE =
  /^(?:[cmiw]|class|meta|ignore|weight|feature|target|input|output|predictor|response|id|\S+=\S+)$/i;

/** @param {Row} row */
const textsIn = ({ cells }) => cells.filter((cell) => cell !== "").map(String);

/** @param {Row} row */
export const isUnitsRow = (row) =>
  textsIn(row).filter((cell) => UNIT.test(cell)).length > textsIn(row).length / 2;

/** @param {Row} row */
export const isTypesRow = (row) => textsIn(row).length > 1 && textsIn(row).every((cell) => TYPE.test(cell));

/**
 * Orange lets the list of a column's labels, parted by spaces, stand for its type.
 * @param {Row} row
 */
export const isOrangeTypesRow = (row) => textsIn(row).every((cell) => TYPE.test(cell) || cell.includes(" "));

/** @param {Row} row */
export const isRolesRow = (row) =>
  textsIn(row).every((cell) => cell.split(" ").every((word) => ROLE.test(word)));

/**
 * @param {Cell} cell
 * @returns {number} The place that a made-up name such as 3, (3), V3, Column3 or C stands for; otherwise NaN.
 */
function placeNamedBy(cell) {
  const text = String(cell);
  if (/^[A-Z]$/.test(text)) return text.charCodeAt(0) - 64;
  return Number(/^(?:[VX(]|[Cc]ol(?:umn)?[ _]?|Var|Field|Unnamed: )?(\d+)\)?$/.exec(text)?.[1]);
}

/**
 * Whether a row only counts the columns, from 0 or from 1.
 * @param {Row} row
 */
export function countsColumns(row) {
  const places = textsIn(row).map(placeNamedBy);
  return places.length > 1 && places[0] <= 1 && places.every((place, at) => place === places[0] + at);
}

/**
 * Whether a row under the header numbers the columns, as official tables do. 1, 2, 3 may as well be data, so it
 * takes brackets, or a number above a column that has no other.
 * @param {Row} row
 * @param {Row[]} sample
 */
export const numbersColumns = (row, sample) =>
  row.cells.length > 2 &&
  row.cells.every(looksNumeric) &&
  countsColumns(row) &&
  row.cells.some(
    (cell, j) =>
      String(cell).startsWith("(") ||
      (sample.length > 3 && sample.every((other) => other === row || !looksNumeric(other.cells[j]))),
  );
