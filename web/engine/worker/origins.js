// Where a dataset's rows came from. People know a row by its number in their file, whatever was dropped above it.
import { inlineTables, nameFinder } from "../../../js/inspect/index.js";
import { derived } from "./cache.js";

/** @import { Run } from "./run.js" */

/**
 * Each row's number in its file, as a spreadsheet shows it, and the file's id columns. Built-in rows count from 1.
 * @param {Run} run
 * @returns {{ numbers: Int32Array, ids: unknown[][] }}
 */
export const originsOf = ({ dataset, experiment }) =>
  derived(dataset, "origins", () => {
    const { X, encoding, tableRows, supplied } = dataset;
    if (!tableRows) return { numbers: Int32Array.from({ length: X.rows }, (_, row) => row + 1), ids: [] };
    const { main, validation, test } = inlineTables(experiment.data);
    const testStart = X.rows - supplied.test;
    const sourceOf = (/** @type {number} */ row) =>
      row >= testStart ? 2 : row >= testStart - supplied.validation ? 1 : 0;
    const tables = [main, validation, test];
    const ids = (encoding.ids ?? []).map((id) => {
      const columns = tables.map(
        (table) => table?.columns[nameFinder(table.columns.map(({ name }) => name))(id)],
      );
      return Array.from(tableRows, (at, row) => columns[sourceOf(row)]?.values[at] ?? null);
    });
    return { numbers: tableRows.map((at, row) => Number(tables[sourceOf(row)]?.rowNumbers?.[at])), ids };
  });
