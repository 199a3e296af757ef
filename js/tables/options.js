import { boolean, choice, integer, other } from "../core/schema.js";

/** @import { Params } from "../core/schema.js" */

/** @param {unknown} value */
export const isReference = (value) => typeof value === "string" || Number.isSafeInteger(value);

/**
 * @param {string} help
 * @param {string} expected
 * @param {(value: unknown) => boolean} accepts
 */
const list = (help, expected, accepts) =>
  other({
    default: /** @type {readonly (string | number)[] | null} */ (null),
    help,
    expected,
    accepts: (value) => value === null || (Array.isArray(value) && Array.from(value).every(accepts)),
  });

/** @param {string} help */
export const columnList = (help) => list(help, "a list of column names, or of positions from 0", isReference);

/** @param {unknown} label */
function isEncoding(label) {
  try {
    return typeof label === "string" && Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

export const READ_OPTIONS = {
  format: choice({
    default: "auto",
    choices: ["auto", "delimited", "xlsx", "libsvm", "arff"],
    help: "The kind of file.",
  }),
  encoding: other({
    default: "utf-8",
    choices: [
      "utf-8",
      "windows-1252",
      "utf-16le",
      "windows-1250",
      "windows-1251",
      "shift_jis",
      "gb18030",
      "euc-kr",
    ],
    help: "How the file's bytes spell text.",
    expected: 'the name of a text encoding, such as "utf-8", "windows-1252" or "utf-16le"',
    accepts: isEncoding,
  }),
  delimiter: other({
    default: "auto",
    choices: ["auto", ",", ";", "\t", "|", " ", "  "],
    help: "What separates the cells. One space means any run of spaces; two mean a run of at least two.",
    expected: '"auto", two spaces, or one character other than a quote or a line end',
    accepts: (value) => typeof value === "string" && /^(?:auto| {2}|[^"'\r\n\ufeff])$/.test(value),
  }),
  decimal: choice({ default: "auto", choices: ["auto", ".", ","], help: "The decimal mark." }),
  header: other({
    default: /** @type {"auto" | boolean} */ ("auto"),
    choices: ["auto", true, false],
    help: "Whether the table's first row names the columns.",
    expected: '"auto", true or false',
    accepts: (value) => value === "auto" || typeof value === "boolean",
  }),
  skipRows: integer({
    default: "auto",
    choices: ["auto"],
    min: 0,
    help: "How many rows stand above the table.",
  }),
  skipFooter: integer({
    default: "auto",
    choices: ["auto"],
    min: 0,
    help: "How many rows that are not empty stand below the table.",
  }),
  dropRagged: boolean({ default: false, help: "Drop the rows that have the wrong number of cells." }),
  sheet: other({
    default: /** @type {string | number | null} */ (null),
    help: "The sheet of a workbook.",
    expected: "a sheet's name, or its number from 1",
    accepts: (value) => value === null || isReference(value),
  }),
  missing: list(
    "The spellings of a missing value, in place of the usual ones.",
    'a list of strings or numbers, such as ["NA", -999]',
    (value) => typeof value === "string" || Number.isFinite(value),
  ),
  numberColumns: columnList("Columns to read as numbers."),
  stringColumns: columnList("Columns to read as labels or text."),
  mergeCase: boolean({
    default: true,
    help: "Merge labels that differ only in letter case, spacing or a full stop.",
  }),
};

/**
 * @typedef {Params<typeof READ_OPTIONS>} Settings
 * @typedef {Partial<Settings>} ReadOptions
 */
