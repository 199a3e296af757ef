// Weka's ARFF, dense and sparse. It mixes two kinds of quote with backslash escapes, which CSV parsers do not.
import { counted, KernelscopeError, show } from "../core/errors.js";
import { checkShape } from "./limits.js";
import { noData, rowsNamed, unreadable } from "./report.js";
import { listed, nameFinder, tally } from "./table.js";

/**
 * @import { RawTable } from "./columns.js"
 * @import { Reading } from "./read-table.js"
 * @typedef {{ name: string, kind: "number" | "string", levels: string[] | null, cells: string[] }} Attribute
 */

/** @param {string} text */
export const isArff = (text) =>
  /^[ \t]*@attribute\s/im.test(text) && /^[ \t]*@(?:relation|data)\b/im.test(text);

const ESCAPES = new Map([
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
]);

/**
 * Where a quoted value that starts at `start` ends, or -1.
 * @param {string} line
 * @param {number} start
 */
function closingQuote(line, start) {
  for (let at = start + 1; at < line.length; at++) {
    if (line[at] === line[start]) return at;
    if (line[at] === "\\") at += 1;
  }
  return -1;
}

/** Stands for a question mark in quotes, which is a label. No file has this character by now. */
const QUOTED_MARK = "\0";

/** @typedef {{ text: string, isSign: boolean }} Token A sign is a brace or a comma. */

/**
 * @param {string} line
 * @param {number} number
 * @returns {Token[]}
 */
function tokenize(line, number) {
  const tokens = [];
  const next = /[{},%'"]|[^\s{},%]+/g;
  for (let match = next.exec(line); match && match[0] !== "%"; match = next.exec(line)) {
    const [text] = match;
    if (text !== "'" && text !== '"') {
      tokens.push({ text, isSign: text === "," || text === "{" || text === "}" });
      continue;
    }
    const end = closingQuote(line, match.index);
    if (end < 0)
      throw unreadable(`Row ${number} of this ARFF file opens a quote and does not close it. Close it.`);
    const inside = line
      .slice(match.index + 1, end)
      .replace(/\\(.)/g, (_, letter) => ESCAPES.get(letter) ?? letter);
    tokens.push({ text: inside.trim() === "?" ? QUOTED_MARK : inside.trim(), isSign: false });
    next.lastIndex = end + 1;
  }
  return tokens;
}

/**
 * The words between commas, up to a brace.
 * @param {Token[]} tokens
 */
function groupsOf(tokens) {
  /** @type {string[][]} */
  const groups = [[]];
  for (const { text, isSign } of tokens) {
    if (!isSign) groups[groups.length - 1].push(text);
    else if (text === ",") groups.push([]);
    else break;
  }
  return groups;
}

/**
 * @param {Token[]} tokens After the keyword.
 * @param {number} number
 * @returns {Attribute}
 */
function attributeOf([name, type, ...rest], number) {
  if (type?.isSign && type.text === "{") {
    const groups = groupsOf(rest);
    const levels = groups.length === 1 ? groups[0] : groups.map((words) => words.join(" "));
    return { name: name.text, kind: "string", levels, cells: [] };
  }
  const isNumber = /^(?:numeric|real|integer)\b/i.test(type?.text ?? "");
  if (isNumber || /^(?:string|date)$/i.test(type?.text ?? "")) {
    return { name: name.text, kind: isNumber ? "number" : "string", levels: null, cells: [] };
  }
  throw unreadable(
    `Row ${number} of this ARFF file declares the type ${show(type?.text ?? "")}. ` +
      "Use numeric, string, date or a list of labels in braces, and quote a name that holds spaces.",
  );
}

/**
 * @param {Token[]} tokens After the opening brace.
 * @param {Attribute[]} attributes
 * @param {number} number
 */
function sparseRow(tokens, attributes, number) {
  // What a row leaves out is 0, and for a list of labels that is the first.
  const cells = attributes.map(({ kind, levels }) => (kind === "number" ? "0" : (levels?.[0] ?? "")));
  const seen = new Set();
  for (const [index, ...value] of groupsOf(tokens).filter((words) => words.length > 0)) {
    if (
      !/^\d+$/.test(index) ||
      Number(index) >= cells.length ||
      value.length === 0 ||
      seen.has(Number(index))
    ) {
      throw unreadable(
        `Row ${number} of this ARFF file has ${show([index, ...value].join(" "))}. Give each index from 0 to ` +
          `${cells.length - 1} at most once, with its value.`,
      );
    }
    seen.add(Number(index));
    cells[Number(index)] = value.join(" ");
  }
  return cells;
}

/**
 * @param {Token[]} tokens
 * @param {number} width
 */
function denseRow(tokens, width) {
  const groups = groupsOf(tokens);
  if (groups.length > width && groups[groups.length - 1].length === 0) groups.pop();
  // Weka also takes spaces for commas, and two commas for one.
  return groups.length === width ? groups.map((words) => words.join(" ")) : groups.flat();
}

/**
 * A bare ? is missing. In quotes it is a label, where the attribute can have that label.
 * @param {Attribute} attribute
 * @returns {Attribute & { labels?: string[] }}
 */
function settleQuestionMarks({ name, kind, levels, cells }) {
  /** @param {string} text */
  const restored = (text) => text.replaceAll(QUOTED_MARK, "?");
  const isLabel = kind === "string" && (levels ?? cells).includes(QUOTED_MARK);
  return {
    name: restored(name),
    kind,
    levels: levels?.map(restored) ?? null,
    cells: cells.map((cell) => (isLabel && cell === "?" ? "" : restored(cell))),
    labels: isLabel ? ["?"] : [],
  };
}

/**
 * Brings labels to their declared spelling, and reports those that were not declared.
 * @param {Attribute} attribute
 * @param {Reading} reading
 */
function applyLevels(attribute, { mergeCase, warn }) {
  const { name, kind, levels, cells, labels } = settleQuestionMarks(attribute);
  // A column with no value counts as numbers, as it does in a CSV file and in an experiment's table.
  if (!labels?.length && cells.every((cell) => cell === "?" || cell === ""))
    return { name, kind: /** @type {const} */ ("number"), cells };
  if (!levels) return { name, kind, cells, labels };
  const declared = new Set([...levels, "?", ""]);
  const strangers = [...tally(cells).keys()].map(String).filter((label) => !declared.has(label));
  const find = nameFinder(mergeCase ? levels : []);
  const spelling = new Map(strangers.map((label) => [label, levels[find(label)] ?? label]));
  if (strangers.length > 0) {
    const fates = [...spelling].map(
      ([from, to]) => `${show(from)} (${from === to ? "kept" : `read as ${show(to)}`})`,
    );
    warn(
      "undeclared-label",
      `Column ${show(name)} has labels that its @attribute line lacks: ${listed(fates)}.`,
    );
  }
  return { name, kind, cells: cells.map((cell) => spelling.get(cell) ?? cell), labels };
}

/**
 * @param {string} text
 * @param {Reading} reading
 * @returns {RawTable}
 */
export function readArff(text, reading) {
  const lines = text.split("\n");
  const dataLine = lines.findIndex((line) => /^\s*@data\b/i.test(line));
  const attributes = lines
    .slice(0, Math.max(0, dataLine))
    .flatMap((line, at) =>
      /^\s*@attribute\s/i.test(line) ? [attributeOf(declarationAt(lines, at).slice(1), at + 1)] : [],
    );
  if (attributes.length === 0)
    throw unreadable("An ARFF file needs @attribute lines and then a @data line. Add them, or set format.");
  const numbers = lines.flatMap((line, at) => (at > dataLine && /^\s*[^\s%]/.test(line) ? [at + 1] : []));
  checkShape(numbers.length, attributes.length);

  /** @type {number[][]} */
  const [rowNumbers, weighted, ragged] = [[], [], []];
  for (const number of numbers) {
    const tokens = tokenize(lines[number - 1], number);
    if (tokens.some(({ text, isSign }, at) => at > 0 && isSign && text === "{")) weighted.push(number);
    const isSparse = tokens[0].isSign && tokens[0].text === "{";
    if (isSparse && !tokens.some(({ text, isSign }) => isSign && text === "}")) {
      throw unreadable(`Row ${number} of this ARFF file has no closing brace. Check that the file is whole.`);
    }
    const cells = isSparse
      ? sparseRow(tokens.slice(1), attributes, number)
      : denseRow(tokens, attributes.length);
    if (cells.length === attributes.length) {
      for (const [j, cell] of cells.entries()) attributes[j].cells.push(cell);
      rowNumbers.push(number);
    } else if (reading.dropRagged) ragged.push(number);
    else {
      throw new KernelscopeError(
        "ragged-rows",
        `Row ${number} has ${counted(cells.length, "value")}, but the file declares ` +
          `${counted(attributes.length, "attribute")}. Write ? for a missing value, or set dropRagged to drop such rows.`,
      );
    }
  }
  if (rowNumbers.length === 0) throw noData();
  if (ragged.length > 0)
    reading.warn("ragged-rows", `Dropped ${rowsNamed(ragged)} for having the wrong number of values.`);
  if (weighted.length > 0)
    reading.warn("row-weights", `Ignored the weight in braces in ${rowsNamed(weighted)}.`);
  return {
    columns: attributes.map((attribute) => applyLevels(attribute, reading)),
    rowNumbers,
    hasHeader: true,
    delimiter: ",",
    rules: { decimal: ".", missing: ["?"], mergeCase: false },
  };
}

/**
 * The tokens of an @attribute line, and of the lines that its type or its list of labels runs on to.
 * @param {string[]} lines With a @data line after `start`.
 * @param {number} start
 */
function declarationAt(lines, start) {
  /** @type {Token[]} */
  const tokens = [];
  for (let at = start; at === start || !/^\s*@(?:attribute\s|data\b)/i.test(lines[at]); at++) {
    const more = tokenize(lines[at], at + 1);
    for (const token of more) tokens.push(token);
    const isClosed = more.some(({ text, isSign }) => isSign && text === "}");
    if (tokens.length > 2 && (!tokens[2].isSign || isClosed)) break;
  }
  return tokens;
}
