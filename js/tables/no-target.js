// With `target: false` a table has nothing to predict. It is given a blank target, a nameless column of zeros, so that
// its rows are read, split and drawn like any others.

import { KernelscopeError } from "../core/errors.js";

/** @import { Table } from "./table.js" */

/** The blank target's name, which no column of a file has. */
export const NO_TARGET = "";

/**
 * @param {Table} table
 * @returns {Table}
 */
export function withBlankTarget(table) {
  if (table.columns.some(({ name }) => name === NO_TARGET))
    throw new KernelscopeError("unusable-table", "A column has no name. Give it one.");
  return {
    ...table,
    rowNumbers: table.rowNumbers,
    columns: [
      ...table.columns,
      { name: NO_TARGET, kind: "number", values: new Float64Array(table.rowCount) },
    ],
  };
}
