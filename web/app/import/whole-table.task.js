import {
  identifyingColumns,
  isMissing,
  suggestProblem,
  tableToNumberedInline,
} from "../../../js/inspect/index.js";
import { forgetTables, readerFor, tableOf } from "./source.js";

/**
 * @import { InlineTable, Table } from "../../../js/inspect/index.js"
 * @import { Part } from "./problem.js"
 */

/**
 * As a number, the id 007 would lose its zeros and a long one its last digits. Such a column stays text.
 * @param {Table} table
 * @param {string[]} inUse The columns that a model sees, which keep their kinds.
 * @param {(stringColumns: string[]) => Promise<Table>} reread
 * @returns {Promise<Table>}
 */
async function withIdsAsWritten(table, inUse, reread) {
  const ids = identifyingColumns(table).filter((name) => !inUse.includes(name));
  const numeric = table.columns.filter(({ name, kind }) => kind === "number" && ids.includes(name));
  if (numeric.length === 0) return table;
  const written = await reread(numeric.map(({ name }) => name));
  const columns = table.columns.map((column, j) => {
    const { values } = written.columns[j];
    const isChanged =
      numeric.includes(column) &&
      [...column.values].some(
        (value, row) =>
          !isMissing(value) && /^\d+$/.test(String(values[row])) && String(value) !== values[row],
      );
    return isChanged ? written.columns[j] : column;
  });
  return { ...table, columns, rowNumbers: table.rowNumbers };
}

/**
 * The table of each file, as an experiment holds it.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {import("./source.js").Import} request
 */
export default async function wholeTable(run, request) {
  const { target, features, roles } = suggestProblem(await tableOf(run, request, "main"), request.choices);
  /** @type {Partial<Record<Part, InlineTable>>} */
  const tables = {};
  for (const part of /** @type {Part[]} */ (Object.keys(request.sources))) {
    const { source, read } = request.sources[part] ?? {};
    if (source === undefined) continue;
    const reader = await readerFor(run, request, part);
    /** @param {string[]} names */
    const reread = (names) =>
      reader(source, { ...read, stringColumns: [...(read?.stringColumns ?? []), ...names] });
    const table = await withIdsAsWritten(
      await tableOf(run, request, part),
      [target, ...features, ...Object.values(roles)],
      reread,
    );
    tables[part] = tableToNumberedInline(table);
  }
  forgetTables();
  return tables;
}
