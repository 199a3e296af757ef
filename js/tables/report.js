// The errors and warnings that several readers share.
import { counted, KernelscopeError } from "../core/errors.js";
import { listed } from "./table.js";

/** @param {string} message */
export const unreadable = (message) => new KernelscopeError("unreadable-file", message);

/** @param {string} [problem] */
export const noData = (problem = "The file has no rows of data") =>
  new KernelscopeError(
    "empty-table",
    `${problem}. Check that it was saved whole, and that it is the right one.`,
  );

/**
 * "row 4", "3 rows (4, 9 and 12)". Rows are numbered from 1, as a spreadsheet shows the file.
 * @param {readonly number[]} numbers
 */
export const rowsNamed = (numbers) =>
  numbers.length === 1 ? `row ${numbers[0]}` : `${counted(numbers.length, "row")} (${listed(numbers)})`;
