// The tables that an experiment's `data` names: the main one, and any that hold its validation or test rows.
import { readFile as readFromDisk } from "#read-file";
import { show } from "../../core/errors.js";
import { encodingLike } from "../../tables/held-out.js";
import { inlineToTable } from "../../tables/inline.js";
import { READ_OPTIONS } from "../../tables/options.js";
import { HELD_OUT } from "../../tables/problem.js";
import { readTable, readTableFor } from "../../tables/read-table.js";
import { CHOICES, columnsInUse, suggestProblem } from "../../tables/suggest.js";
import { about } from "../format/check.js";
import { settingsFor } from "../format/data.js";

/**
 * @import { ReadOptions } from "../../tables/options.js"
 * @import { HeldOut } from "../../tables/problem.js"
 * @import { Source } from "../../tables/read-table.js"
 * @import { Choices } from "../../tables/suggest.js"
 * @import { Table } from "../../tables/table.js"
 * @import { Data } from "../format/data.js"
 *
 * @typedef {{ main: Table } & HeldOut} Tables
 *
 * @typedef {object} LoadOptions
 * @property {string | URL} [baseDir] The folder that the data's files are relative to.
 * @property {(path: string) => Source | Promise<Source>} [readFile] Supplies each file, in place of the disk.
 */

/** How one program writes all its files. Where a table stands in its file may differ from one to the next. */
const INHERITED = ["encoding", "delimiter", "decimal", "header", "missing", "dropRagged"];

/**
 * Those of the main file's reading options that hold for the other files too.
 * @param {Record<string, unknown>} options
 */
export const inheritedOptions = (options) =>
  Object.fromEntries(Object.entries(options).filter(([name]) => INHERITED.includes(name)));

/**
 * The options with which a validation or test file is read.
 * @param {Data} data
 * @param {keyof HeldOut} part
 * @returns {ReadOptions}
 */
export function readOptionsFor(data, part) {
  const own = Object.entries(data[part] ?? {}).filter(([name]) => name in READ_OPTIONS);
  return { ...inheritedOptions(data), ...Object.fromEntries(own) };
}

/**
 * A reader of files that have the same columns as a table, with the kinds and labels that they have there.
 * @param {Table} main
 * @param {Choices} choices
 * @returns {(source: Source, options?: ReadOptions) => Promise<Table>}
 */
export function readerLike(main, choices) {
  const suggestion = suggestProblem(main, choices);
  const encoding = encodingLike(main, suggestion.target, columnsInUse(suggestion));
  return (source, options) => readTableFor(source, encoding, options);
}

/**
 * The tables that stand in the experiment itself.
 * @param {Data} data
 * @returns {Partial<Tables>}
 */
export const inlineTables = (data) => ({
  ...(data.table && { main: inlineToTable(data.table) }),
  ...Object.fromEntries(
    HELD_OUT.flatMap((part) =>
      data[part]?.table ? [[part, inlineToTable(data[part].table, `data.${part}.table`)]] : [],
    ),
  ),
});

/**
 * @param {Data} data Normalised, with a file or a table.
 * @param {LoadOptions} [options]
 * @returns {Promise<Tables>}
 */
export async function loadTables(data, { baseDir, readFile } = {}) {
  /** @param {string} file */
  const read = (file) => (readFile ? readFile(file) : readFromDisk(file, baseDir));
  const tables = inlineTables(data);
  const readMain = async () => readTable(await read(String(data.file)), settingsFor(data, READ_OPTIONS));
  const main =
    tables.main ??
    (await (data.validation || data.test ? about(`data.file ${show(data.file)}`, readMain) : readMain()));
  for (const part of HELD_OUT) {
    const file = data[part]?.file;
    if (!file) continue;
    const readLike = readerLike(main, settingsFor(data, CHOICES));
    tables[part] = await about(`data.${part}.file ${show(file)}`, async () =>
      readLike(await read(file), readOptionsFor(data, part)),
    );
  }
  return { ...tables, main };
}
