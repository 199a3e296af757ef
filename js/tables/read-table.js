import { collectWarnings, KernelscopeError, show } from "../core/errors.js";
import { invalidInput } from "../core/input.js";
import { resolveOptions } from "../core/schema.js";
import { isArff, readArff } from "./arff.js";
import { INVISIBLE } from "./cells.js";
import { buildColumns } from "./columns.js";
import { readDelimited } from "./delimited.js";
import { checkEncoding } from "./encode.js";
import { findTable } from "./layout.js";
import { isLibsvm, readLibsvm } from "./libsvm.js";
import { checkBytes, LIMITS, pastLimit } from "./limits.js";
import { READ_OPTIONS } from "./options.js";
import { noData, unreadable } from "./report.js";
import { numbered } from "./table.js";
import { readWorkbook } from "./xlsx.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { RawTable } from "./columns.js"
 * @import { Encoding } from "./encode.js"
 * @import { ReadOptions, Settings } from "./options.js"
 * @import { Table } from "./table.js"
 */

/**
 * @typedef {string | ArrayBufferView | ArrayBuffer | Blob} Source
 * @typedef {Settings & { warn: Warn, trained: Encoding | null }} Reading One read's settings, where its warnings go,
 * and the columns of the model that its rows are for, if any.
 */

/** Files that people mistake for a table, by their first bytes or characters. */
const OTHER_FILES = /** @type {const} */ ([
  [
    /^\xd0\xcf.\xe0\xa1\xb1/,
    "an old .xls workbook, or one with a password. Save it as plain .xlsx or as CSV",
  ],
  [/^(?:.\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\W)/s, "a compressed archive. Unpack it first"],
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|.{4}ftyp(?:heic|avif))/s,
    "an image, not a table. If it shows one, get that table as CSV or .xlsx",
  ],
  [
    /^MATLAB \d\.\d MAT/,
    "a MATLAB .mat file. In MATLAB, save the table as CSV with writetable or writematrix",
  ],
  [
    /^(?:\x93NUMPY|\x89HDF|PAR1[^ -~]|ARROW1\0|SQLite format 3|\$FL[23]@|<stata_dta>|RD[AX]\d\n)/,
    "in a statistics or database program's own format. Open it there, and save the table as CSV",
  ],
  [/^%PDF-/, "a PDF. Copy the table into a spreadsheet and save that as CSV"],
  [/^\s*<(?:!doctype|html|\?xml|table)/i, "a web page or XML. Download the raw data file, or save it as CSV"],
  [/^\s*(?:\[\s*)?(?:\{\s*"[^"]*"\s*:|\[\s*\[)/, "JSON. Save the table as CSV"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer. Download the file that it points to"],
]);

/** @param {string} start */
function refuseOtherFiles(start) {
  const found = OTHER_FILES.find(([signature]) => signature.test(start));
  if (found) throw unreadable(`This file is ${found[1]}.`);
}

/**
 * @param {unknown} source
 * @returns {Promise<string | Uint8Array>}
 */
async function contentOf(source) {
  if (typeof source === "string") return source;
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (!(source instanceof Blob)) {
    throw invalidInput(`readTable was given ${show(source)}. Give a file's bytes, its text, or a File.`);
  }
  checkBytes(source.size);
  return new Uint8Array(await source.arrayBuffer());
}

/** @param {string} encoding */
const undecodable = (encoding) =>
  new KernelscopeError(
    "undecodable-text",
    `The file is not ${encoding} text. Set the encoding option to the one it was saved in ("windows-1252" for ` +
      'CSV from Excel in Western Europe and the Americas, "utf-16le" for its Unicode Text), or save it as CSV UTF-8.',
  );

const notText = () =>
  unreadable("This file holds neither text nor a workbook. Save the table as CSV or .xlsx.");

/**
 * Whether a file is no text in any encoding: it has control codes that text has not, and no mark of UTF-16.
 * @param {Uint8Array} bytes
 */
function isBinary(bytes) {
  const start = bytes.subarray(0, 1000);
  const controls = start.filter((byte) => (byte > 0 && byte < 9) || (byte > 13 && byte < 26));
  return controls.length > start.length / 50 && start[0] + start[1] !== 0xff + 0xfe;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
function decode(bytes, encoding) {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node 20 decodes windows-1252 as Latin-1, which has no euro sign or curly quotes.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw isBinary(bytes) ? notText() : undecodable(encoding);
  }
}

/**
 * Refuses text whose lines could not be split in reasonable time and memory.
 * @param {string} text
 */
function checkLines(text) {
  const lineEnd = /\r\n?|\n/g;
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = lineEnd.test(text) ? lineEnd.lastIndex : text.length;
    if (end - start > LIMITS.lineLength) {
      const limit = LIMITS.lineLength.toLocaleString("en-US");
      throw pastLimit(
        `Line ${line} is longer than the limit of ${limit} characters`,
        "Put each row on its own line",
      );
    }
    if (line > LIMITS.lines) {
      const limit = LIMITS.lines.toLocaleString("en-US");
      throw pastLimit(
        `The file has more than ${limit} lines, which is the limit`,
        "Keep a sample of its rows",
      );
    }
    start = end;
  }
}

/**
 * @param {string} raw
 * @param {Reading} reading
 * @returns {RawTable}
 */
function readText(raw, reading) {
  const start = raw.slice(0, 1000);
  if (start.split("\0").length - 1 > start.length / 4) throw undecodable(reading.encoding);
  checkLines(raw);
  const text = raw
    .replace(/\r\n?/g, "\n")
    // biome-ignore lint/suspicious/noControlCharactersInRegex: padding, and DOS's end-of-file mark
    .replace(/[\0\x1a]+/g, "")
    .replace(INVISIBLE, "");
  if (!/\S/.test(text)) throw noData("The file is empty");
  if (text.length < 500 && /^[^\n]*\.(?:csv|tsv|txt|data?|xlsx?|arff|svm)$/i.test(text)) {
    throw invalidInput(`readTable was given ${show(text)}. Give the file's bytes or text, not its path.`);
  }
  const { format } = reading;
  const mayGuess = format === "auto" && reading.delimiter === "auto";
  if (format === "auto") refuseOtherFiles(text.slice(0, 1000));
  if (format === "arff" || (format === "auto" && isArff(text))) return readArff(text, reading);
  if (format === "libsvm" || (mayGuess && isLibsvm(text))) return readLibsvm(text, reading);
  return findTable(readDelimited(text, reading), reading);
}

/**
 * @param {Source} source
 * @param {ReadOptions | undefined} options
 * @param {Encoding | null} trained
 * @returns {Promise<Required<Table>>}
 */
async function read(source, options, trained) {
  const { warnings, warn } = collectWarnings();
  const reading = { ...resolveOptions("readTable", READ_OPTIONS, options), warn, trained };
  const content = await contentOf(source);
  checkBytes(content.length);
  const isText = typeof content === "string";
  const start = isText ? content.slice(0, 4) : String.fromCharCode(...content.subarray(0, 16));
  let raw;
  if (reading.format === "xlsx" || (reading.format === "auto" && start.startsWith("PK\x03\x04"))) {
    if (isText) throw invalidInput("A workbook was given as text, which damages it. Give the file's bytes.");
    raw = findTable(await readWorkbook(content, reading), reading);
  } else {
    if (!isText && reading.format === "auto") refuseOtherFiles(start);
    raw = readText(isText ? content : decode(content, reading.encoding), reading);
  }
  const { rowNumbers } = raw;
  return numbered({ rowCount: rowNumbers.length, columns: buildColumns(raw, reading), warnings }, rowNumbers);
}

/**
 * Reads delimited text, an .xlsx workbook, LIBSVM or ARFF. `warnings` tells what was guessed or dropped, and an
 * option overrides each guess.
 * @param {Source} source A file's bytes or its text, not its path.
 * @param {ReadOptions} [options]
 * @returns {Promise<Required<Table>>}
 */
export const readTable = (source, options) => read(source, options, null);

/**
 * Reads rows to predict on. A few rows say little about names and kinds, so those come from training.
 * @param {Source} source
 * @param {Encoding} encoding
 * @param {ReadOptions} [options]
 * @returns {Promise<Required<Table>>}
 */
export const readTableFor = async (source, encoding, options) =>
  read(source, options, checkEncoding(encoding));
