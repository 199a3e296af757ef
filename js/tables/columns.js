// Gives the columns of a raw table their names, kinds and values.
import { counted, show } from "../core/errors.js";
import { isFailedNumber, isMissingMark, isMissingNumber, looksNumeric, parseNumber } from "./cells.js";
import { nameColumns } from "./names.js";
import { evidenceIn, readNumber, settleDecimal } from "./notation.js";
import { marksThatAreLabels, mergeSpellings } from "./spellings.js";
import { columnFinder, listed, nameFinder, stringColumn, tally } from "./table.js";

/**
 * @import { Cell, Decimal } from "./cells.js"
 * @import { Reading } from "./read-table.js"
 * @import { Column } from "./table.js"
 */

/**
 * @typedef {object} RawColumn
 * @property {string} name "" if the file gives none.
 * @property {Cell[] | Float64Array} cells
 * @property {"number" | "string"} [kind] If the format declares it.
 * @property {string[]} [labels] Cells that the format marks as labels, however much they look like missing values.
 *
 * @typedef {object} RawTable
 * @property {RawColumn[]} columns
 * @property {number[]} rowNumbers Each row's number in the file.
 * @property {boolean} hasHeader
 * @property {string | null} delimiter
 * @property {Partial<Pick<Reading, "decimal" | "missing" | "mergeCase">>} [rules] What the format lays down.
 *
 * @typedef {{ isMark: (cell: Cell) => boolean, isNumberMark: (cell: Cell) => boolean }} Gaps
 */

/**
 * @param {Reading["missing"]} missing
 * @returns {Gaps}
 */
export function gapsFor(missing) {
  if (!missing) {
    return {
      isMark: (cell) => typeof cell === "string" && isMissingMark(cell),
      isNumberMark: (cell) => typeof cell === "string" && isMissingNumber(cell),
    };
  }
  const values = missing
    .map((mark) => parseNumber(String(mark), "."))
    .filter((value) => !Number.isNaN(value));
  const marks = new Set(["", ...missing.map(String), ...values]);
  /** @param {Cell} cell */
  const isMark = (cell) => marks.has(cell);
  return { isMark, isNumberMark: isMark };
}

/**
 * @param {RawColumn["cells"]} cells
 * @param {Decimal} decimal
 * @param {string} unit
 * @param {Gaps} gaps
 */
function parseColumn(cells, decimal, unit, { isNumberMark }) {
  const values = new Float64Array(cells.length);
  /** @type {number[]} Cells that are neither numbers nor missing. */
  const strays = [];
  /** @type {Cell[]} */
  const marks = [];
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    values[i] = typeof cell === "number" ? cell + 0 : readNumber(cell, decimal, unit);
    if (Number.isNaN(values[i])) {
      if (isNumberMark(cell)) marks.push(cell);
      else strays.push(i);
    } else if (isNumberMark(values[i])) {
      marks.push(values[i]);
      values[i] = NaN;
    }
  }
  return { values, strays, marks };
}

/**
 * Whether a column holds numbers with some slips among them, or labels of which some are numerals.
 * @param {RawColumn["cells"]} cells
 * @param {ReturnType<typeof parseColumn>} parsed
 * @param {Gaps} gaps
 */
function holdsNumbers(cells, { values, strays, marks }, { isMark }) {
  const numbers = cells.length - strays.length - marks.length;
  if (numbers === 0) return marks.every(isMark) && strays.every((i) => looksNumeric(cells[i]));
  const words = strays
    .map((i) => String(cells[i]))
    .filter((cell) => !looksNumeric(cell) && !isFailedNumber(cell));
  if (words.length === 0) return true;
  const [kinds, distinct] = [tally(words, 3), tally(values, 10).size];
  // A scale with an open end, such as 0, 1, 2, 3+.
  if (distinct <= 10 && [...kinds].every(([word, count]) => count > 2 && /\d/.test(String(word))))
    return false;
  if (kinds.size <= 3 && distinct > 10) return true;
  if (numbers <= words.length) return false;
  return (
    words.length <= Math.max(2, 0.15 * (numbers + words.length)) ||
    values.filter((value) => Math.abs(value % 1) > 0).length > numbers / 2
  );
}

/**
 * @param {RawColumn} column
 * @param {readonly unknown[]} levels Labels known from training, which are never missing marks.
 * @param {Gaps} gaps
 * @param {Reading} reading
 */
function readStrings({ name, cells }, levels, { isMark }, reading) {
  const labels = Array.from(/** @type {ArrayLike<Cell>} */ (cells), String);
  const answers = new Set(reading.missing ? levels : [...levels, ...marksThatAreLabels(labels)]);
  const values = labels.map((label) =>
    isMark(label) && !answers.has(label) ? null : label.normalize("NFC"),
  );
  const marks = labels.filter((_, i) => values[i] === null);
  const column = stringColumn(
    name,
    reading.mergeCase && !reading.trained ? mergeSpellings(name, values, reading.warn) : values,
  );
  return { column, marks };
}

/** Such as '15, ="15", ~1.5, 1.5* and 1.5D+02. */
const NEARLY_A_NUMBER = /^(?:(?:'|=")[+-]?\d+"?|\D{0,3}\d+[.,]\d+(?:\D{0,3}|[dD][+-]\d+))$/;

/**
 * Tells why a column that has many numbers in it was not read as numbers.
 * @param {RawColumn} column
 * @param {ReturnType<typeof parseColumn>} parsed
 * @param {number[]} rowNumbers
 * @param {Reading} reading
 */
function explainText({ name, cells }, { strays, marks }, rowNumbers, { warn }) {
  if (strays.length === 0) return;
  const numbers = cells.length - strays.length - marks.length;
  const example = `${show(cells[strays[0]])} in row ${rowNumbers[strays[0]]}`;
  const subject = `Column ${show(name)} was read as labels`;
  if (numbers >= strays.length / 4) {
    const others = counted(strays.length, "other value");
    warn(
      "mixed-column",
      `${subject}: it has ${counted(numbers, "number")} but ${others}, such as ${example} (option: numberColumns).`,
    );
  } else if (
    strays.every((i) => /^[+-]?\d[\d.,]* ?[\p{L}°℃][\p{L}/²³]{0,7}$|^\d[\d.,]*-$/u.test(String(cells[i])))
  ) {
    warn(
      "mixed-column",
      `${subject}: its numbers carry a unit, as ${example} does. Move the unit to the header.`,
    );
  } else if (strays.every((i) => NEARLY_A_NUMBER.test(String(cells[i])))) {
    warn("mixed-column", `${subject}: ${example} has more in it than a number. Leave only the numbers.`);
  }
}

/** Two long codes may round to one number. @param {Cell} cell */
const isRounded = (cell) =>
  typeof cell === "string" && /^\d+$/.test(cell) && BigInt(cell) !== BigInt(Number(cell));

/**
 * Tells what was changed or lost in reading a column as numbers.
 * @param {RawColumn} column
 * @param {ReturnType<typeof parseColumn> & { unit: string }} parsed
 * @param {number[]} rowNumbers
 * @param {Reading} reading
 */
function reportNumbers({ name, cells }, { values, strays, unit }, rowNumbers, { warn }) {
  if (unit) {
    const effect =
      unit === "%" ? "percentages were read as fractions, 50% as 0.5" : `the sign ${unit} was dropped`;
    warn("number-format", `Column ${show(name)}: ${effect} (option: stringColumns).`);
  }
  const debt = cells.findIndex((cell, i) => values[i] < 0 && typeof cell === "string" && cell.endsWith(")"));
  if (debt >= 0) {
    const example = `${show(cells[debt])} in row ${rowNumbers[debt]} as ${values[debt]}`;
    warn(
      "number-format",
      `Column ${show(name)}: brackets were read as a minus, ${example} (option: stringColumns).`,
    );
  }
  const long = cells.findIndex((cell, i) => Math.abs(values[i]) > Number.MAX_SAFE_INTEGER && isRounded(cell));
  if (long >= 0) {
    const example = `${show(cells[long])} in row ${rowNumbers[long]}`;
    warn(
      "number-format",
      `Column ${show(name)}: ${example} has too many digits for a number, and was rounded (option: stringColumns).`,
    );
  }
  if (strays.length > 0) {
    const places = strays.slice(0, 5).map((i) => `${show(cells[i])} in row ${rowNumbers[i]}`);
    warn(
      "not-a-number",
      `Column ${show(name)}: not a number, so counted as missing: ${listed(places, strays.length)}.`,
    );
  }
}

/**
 * Tells which spellings were taken for missing values.
 * @param {RawColumn[]} columns
 * @param {Cell[][]} marks Those of each column.
 * @param {Reading} reading
 */
function reportMarks(columns, marks, { warn }) {
  const spelled = marks.map((list) => list.filter((mark) => mark !== ""));
  const counts = [...tally(spelled.flat())].map(
    ([mark, count]) => `${show(mark)} (${counted(count, "cell")})`,
  );
  if (counts.length > 0) {
    const where = listed(columns.filter((_, j) => spelled[j].length > 0).map(({ name }) => show(name)));
    warn("missing-values", `Counted as missing: ${listed(counts)}, in ${where} (option: missing).`);
  }
}

/**
 * The kinds that the options, training or the format fix, in that order.
 * @param {RawColumn[]} columns
 * @param {Reading} reading
 */
function fixedKinds(columns, reading) {
  const names = columns.map(({ name }) => name);
  const fixed = columns.map(({ kind, labels = [] }) => ({
    kind,
    levels: /** @type {readonly unknown[]} */ (labels),
  }));
  const lookUp = nameFinder(names);
  for (const feature of reading.trained?.features ?? []) {
    const levels = feature.kind === "category" ? feature.levels : [];
    const index = lookUp(feature.name);
    if (index >= 0) fixed[index] = { kind: typeof levels[0] === "string" ? "string" : "number", levels };
  }
  const find = columnFinder(names);
  for (const kind of /** @type {const} */ (["number", "string"])) {
    for (const reference of reading[`${kind}Columns`] ?? [])
      fixed[find(reference, `${kind}Columns`)].kind = kind;
  }
  return fixed;
}

/**
 * @param {RawTable} raw
 * @param {Reading} given
 * @returns {Column[]}
 */
export function buildColumns(raw, given) {
  const { rowNumbers, rules } = raw;
  const reading = {
    ...given,
    ...rules,
    missing: given.missing ? [...given.missing, ...(rules?.missing ?? [])] : (rules?.missing ?? null),
  };
  const { warn } = reading;
  const columns = nameColumns(raw, reading);
  const gaps = gapsFor(reading.missing);
  const fixed = fixedKinds(columns, reading);

  const drafts = columns.map(({ cells }, j) => {
    if (fixed[j].kind === "string") return null;
    const evidence = evidenceIn(cells);
    const decimal = reading.decimal === "auto" ? (evidence.decimal ?? ".") : reading.decimal;
    const parsed = parseColumn(cells, decimal, evidence.unit, gaps);
    if (fixed[j].kind === "number" || holdsNumbers(cells, parsed, gaps)) return { evidence, parsed };
    // For a model, only a column that it ignores gets here.
    if (!reading.trained) explainText(columns[j], parsed, rowNumbers, reading);
    return null;
  });
  const shown = new Set(drafts.map((draft) => draft?.evidence.decimal ?? null));
  if (reading.decimal === "auto" && shown.has(",")) {
    /** @param {Decimal} mark */
    const using = (mark) =>
      listed(columns.filter((_, j) => drafts[j]?.evidence.decimal === mark).map(({ name }) => show(name)));
    const points = shown.has(".") ? `, but the point in ${using(".")}` : "";
    warn(
      "decimal-comma",
      `The comma was read as the decimal mark in ${using(",")}${points} (option: decimal).`,
    );
  }

  /** @type {Cell[][]} */
  const marks = [];
  const built = columns.map((column, j) => {
    const { name, cells } = column;
    const draft = drafts[j];
    if (!draft) {
      const strings = readStrings(column, fixed[j].levels, gaps, reading);
      marks.push(strings.marks);
      return strings.column;
    }
    const { decimal, doubtful, unit } = draft.evidence;
    let { parsed } = draft;
    if (reading.decimal === "auto" && !decimal && doubtful >= 0) {
      const example = {
        cell: String(cells[doubtful]),
        place: `Column ${show(name)}, row ${rowNumbers[doubtful]}`,
      };
      if (settleDecimal(example, shown, raw.delimiter, reading) === ",")
        parsed = parseColumn(cells, ",", unit, gaps);
    }
    reportNumbers(column, { ...parsed, unit }, rowNumbers, reading);
    marks.push(parsed.marks);
    return /** @type {Column} */ ({ name, kind: "number", values: parsed.values });
  });

  reportMarks(columns, marks, reading);
  return built;
}
