// How each column writes its numbers. "1,234" is a thousand or a little over one; other cells usually tell which.
import { KernelscopeError, show } from "../core/errors.js";
import { looksNumeric, parseNumber, splitUnit } from "./cells.js";
import { commonest, tally } from "./table.js";

/**
 * @import { Cell, Decimal } from "./cells.js"
 * @import { Reading } from "./read-table.js"
 */

/**
 * @typedef {object} Evidence
 * @property {Decimal | null} decimal The mark that the column's own cells show.
 * @property {number} doubtful The index of a cell that either mark could explain, or -1.
 * @property {string} unit The currency or per cent sign that most cells carry, or "".
 */

const ENOUGH = 200;

/**
 * @param {ArrayLike<Cell>} cells
 * @returns {Evidence}
 */
export function evidenceIn(cells) {
  let [points, commas, doubtful] = [0, 0, -1];
  /** @type {string[]} */
  const units = [];
  for (let i = 0; i < cells.length && points + commas < ENOUGH; i++) {
    const cell = cells[i];
    if (typeof cell === "number" || (units.length >= ENOUGH && !/[.,]/.test(cell))) continue;
    if (!looksNumeric(cell)) continue;
    const { digits, unit } = splitUnit(cell);
    if (units.length < ENOUGH) units.push(unit);
    const [asPoint, asComma] = [parseNumber(digits, "."), parseNumber(digits, ",")];
    if (Number.isNaN(asComma)) points += 1;
    else if (Number.isNaN(asPoint)) commas += 1;
    else if (asPoint !== asComma && doubtful < 0) doubtful = i;
  }
  const decimal = points + commas === 0 ? null : points >= commas ? "." : ",";
  return { decimal, doubtful, unit: String(commonest(tally(units)) ?? "") };
}

/**
 * Settles a column whose cells could be read either way: by the other columns, or else by the separator, since
 * programs write semicolons where the comma is the decimal mark.
 * @param {{ cell: string, place: string }} example
 * @param {Set<Decimal | null>} elsewhere The marks that other columns show.
 * @param {string | null} delimiter
 * @param {Reading} reading
 * @returns {Decimal}
 */
export function settleDecimal({ cell, place }, elsewhere, delimiter, { warn }) {
  const { digits } = splitUnit(cell);
  const mark = digits.includes(",") ? "," : ".";
  const [asPoint, asComma] = [parseNumber(digits, "."), parseNumber(digits, ",")];
  const isShown = elsewhere.has(".") !== elsewhere.has(",");
  const isOpen = delimiter === ";" ? mark === "." : mark === "," && delimiter !== ",";
  if (!isShown && isOpen) {
    throw new KernelscopeError(
      "ambiguous-decimal",
      `${place}: ${show(cell)} could be ${asPoint} or ${asComma}, and no other cell tells which. ` +
        `Set decimal to "." for ${asPoint}, or to "," for ${asComma}.`,
    );
  }
  const decimal = (isShown ? elsewhere.has(",") : delimiter === ";") ? "," : ".";
  const isSure = decimal === mark && (isShown || delimiter === ",");
  if (!isSure) {
    const [read, other] = decimal === "." ? [asPoint, asComma] : [asComma, asPoint];
    warn("guessed-decimal", `${place}: ${show(cell)} was read as ${read}, not ${other} (option: decimal).`);
  }
  return decimal;
}

/**
 * @param {string} cell
 * @param {Decimal} decimal
 * @param {string} unit The column's. A cell with another is not a number.
 */
export function readNumber(cell, decimal, unit) {
  const plain = parseNumber(cell, decimal);
  if (!Number.isNaN(plain)) return unit === "%" && plain !== 0 ? NaN : plain;
  const parts = splitUnit(cell);
  const value = parts.unit === unit ? parseNumber(parts.digits, decimal) : NaN;
  // Rounding gives the double that the fraction would have been typed as.
  return unit === "%" ? Number((value / 100).toPrecision(15)) : value;
}
