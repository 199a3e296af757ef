// LIBSVM and SVMlight text: a label, then index:value pairs. An index that a row leaves out means 0.
import { show } from "../core/errors.js";
import { parseNumber } from "./cells.js";
import { checkShape } from "./limits.js";
import { noData, unreadable } from "./report.js";

/**
 * @import { Cell } from "./cells.js"
 * @import { RawColumn, RawTable } from "./columns.js"
 * @import { Reading } from "./read-table.js"
 */

/** @param {string} line */
const tokensOf = (line) => line.split("#", 1)[0].match(/\S+/g) ?? [];

/**
 * Whether pairs that could all be times of day, such as 2:40, are still indices and values.
 * @param {string[][]} rows Each a label and its pairs.
 */
function areIndexed(rows) {
  const indices = rows.map((tokens) => tokens.slice(1).map((token) => Number.parseInt(token, 10)));
  const minutes = rows.flatMap((tokens) => tokens.slice(1).map((token) => token.slice(-2)));
  if (indices.every((list) => list.includes(1))) return true;
  const rise = indices.every((list) => list.every((index, at) => at === 0 || index > list[at - 1]));
  if (!rise || minutes.some((value) => value.startsWith("0"))) return false;
  return (
    indices.some((list) => list.length !== indices[0].length) ||
    indices.filter(([first]) => first <= 1).length > rows.length / 2 ||
    rows.every(([label]) => /^[+-]?1$/.test(label)) ||
    // One time in six has a minute from 00 to 09.
    new Set(minutes).size > 25
  );
}

/** @param {string} text */
export function isLibsvm(text) {
  const rows = text.split("\n", 200).map((line) => tokensOf(line.slice(0, 1000)).slice(0, 20));
  const long = rows.filter((tokens) => tokens.length > 1 || tokens[0]?.includes(":"));
  // A time of day has a colon too, but it pads with zeros and a table of them has a header.
  const pairs = long.filter((tokens) =>
    tokens.slice(Number(tokens.length > 1)).every((token) => /^(?:qid|0|[1-9]\d*):[^:,;]*$/.test(token)),
  );
  if (pairs.length <= long.length / 2) return false;
  const mayBeTimes = pairs.every((tokens) => tokens.slice(1).every((token) => /^\d\d?:[0-5]\d$/.test(token)));
  if (!mayBeTimes || pairs.every(([first]) => first.startsWith("1:"))) return true;
  return pairs.every(([label]) => !Number.isNaN(parseNumber(label, "."))) && areIndexed(pairs);
}

/**
 * @param {string} text
 * @param {Reading} reading
 * @returns {RawTable}
 */
export function readLibsvm(text, { skipRows, trained, warn }) {
  const lines = text.split("\n");
  const rowNumbers = lines.flatMap((line, at) =>
    /^\s*[^\s#]/.test(line) && (skipRows === "auto" || at >= skipRows) ? [at + 1] : [],
  );
  if (rowNumbers.length === 0) throw noData();
  checkShape(rowNumbers.length, 1);
  /** @type {Cell[]} */
  const labels = [];
  /** @type {Map<number, Cell[]>} Query ids are under -1. */
  const features = new Map();
  const blank = () => new Array(rowNumbers.length).fill(0);
  let [least, most] = [1, 0];
  /** @param {number} index */
  const reach = (index) => {
    [least, most] = [index === 0 ? 0 : least, Math.max(most, index)];
    checkShape(rowNumbers.length, most - least + 2);
  };
  for (const { name } of trained?.features ?? [])
    if (/^feature\d+$/.test(name)) reach(Number(name.slice("feature".length)));

  for (const [row, number] of rowNumbers.entries()) {
    const tokens = tokensOf(lines[number - 1]);
    labels.push(tokens[0]?.includes(":") ? "" : String(tokens.shift()));
    const seen = new Set();
    for (const token of tokens) {
      const [, key, cell] = /^(qid|\d+):(.+)$/.exec(token) ?? [];
      const index = key === "qid" ? -1 : Number(key);
      if (!key || seen.has(index)) {
        const problem = key ? `gives index ${key} twice` : `has ${show(token)}, which is not index:value`;
        throw unreadable(
          `Row ${number} of this LIBSVM file ${problem}. Correct it, or set format if the file is of another kind.`,
        );
      }
      seen.add(index);
      let cells = features.get(index);
      if (!cells) {
        reach(index);
        cells = blank();
        features.set(index, cells);
      }
      const value = parseNumber(cell, ".");
      cells[row] = Number.isNaN(value) || cell.includes(",") ? cell : value;
    }
  }
  warn(
    "libsvm",
    "Read as LIBSVM: the label comes first, and an index that a row leaves out is 0 (option: format).",
  );
  /** @type {RawColumn[]} */
  const columns = [
    {
      name: "label",
      cells: labels,
      kind: labels.some((label) => /,/.test(String(label))) ? "string" : undefined,
    },
  ];
  if (features.has(-1)) columns.push({ name: "qid", cells: features.get(-1) ?? [] });
  for (let index = least; index <= most; index++) {
    columns.push({ name: `feature${index}`, cells: features.get(index) ?? blank(), kind: "number" });
  }
  return { columns, rowNumbers, hasHeader: true, delimiter: " ", rules: { decimal: "." } };
}
