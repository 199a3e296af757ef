import { invalidInput, isRecord } from "../core/input.js";
import { inlineToTable } from "./inline.js";
import { tableToProblem } from "./problem.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Label, Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Task } from "./guess-target.js"
 * @import { InlineTable } from "./inline.js"
 * @import { Choices } from "./suggest.js"
 * @import { Table } from "./table.js"
 */

/**
 * @typedef {object} Xy
 * @property {Matrix} X A category is its index among the sorted levels; NaN is missing.
 * @property {Labels} y
 * @property {string[]} featureNames One for each column of X.
 * @property {(Label[] | null)[]} levels For each column of X, its labels; null if it holds amounts.
 * @property {string} targetName
 * @property {Task} task
 * @property {Labels} [groups] If `group` names a column.
 * @property {Float64Array} [weights] If `weight` names a column.
 * @property {Int32Array} rows The table's row, from 0, for each row of X. Those with no target, or a weight of 0,
 *   are left out.
 * @property {Warning[]} warnings They do not repeat the table's.
 */

/** @param {unknown} table @returns {table is Table} */
const isRead = (table) => isRecord(table) && Number.isInteger(table.rowCount) && Array.isArray(table.columns);

/**
 * A table's features and target, as an experiment takes them. Gaps and categories are left for a pipeline, which
 * learns how to treat them from its training rows alone.
 * @param {Table | InlineTable} table What `readTable` gave, or `{ columns, rows }`.
 * @param {Choices} [choices] As in an experiment's `data`. What is left out is suggested.
 * @returns {Xy}
 */
export function tableToXy(table, choices) {
  if (table instanceof Promise) throw invalidInput("tableToXy was given a promise. Await readTable first.");
  const { X, y, encoding, task, roleValues, rows, warnings } = tableToProblem(
    isRead(table) ? table : inlineToTable(table, "table"),
    choices,
  );
  return {
    X,
    y,
    featureNames: encoding.features.map(({ name }) => name),
    levels: encoding.features.map((feature) => (feature.kind === "category" ? feature.levels : null)),
    targetName: encoding.target,
    task,
    ...roleValues,
    rows,
    warnings,
  };
}
