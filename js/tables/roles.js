// Columns that are neither features nor the target, but say how a row takes part in learning.
import { KernelscopeError, show } from "../core/errors.js";
import { other } from "../core/schema.js";
import { isReference } from "./options.js";
import { rowsNamed } from "./report.js";
import { isMissing } from "./table.js";

/**
 * @import { Labels } from "../core/labels.js"
 * @import { Column } from "./table.js"
 */

/** @param {string} help */
const roleParam = (help) =>
  other({
    default: /** @type {string | number | null} */ (null),
    help,
    expected: "a column name, or a position from 0",
    accepts: (value) => value === null || isReference(value),
  });

/** Each is an option that names a column. */
export const ROLES = {
  group: roleParam("The column whose rows stay together in the split and in folds, such as a patient's id."),
  weight: roleParam("The column that says how much each row counts, in fits and in scores."),
};

/**
 * @typedef {keyof typeof ROLES} Role
 * @typedef {{ groups?: Labels, weights?: Float64Array }} RoleValues For each role that a column has, a value for each row.
 */

export const ROLE_NAMES = /** @type {Role[]} */ (Object.keys(ROLES));

/** Under which name each role's values go along with `X` and `y`. */
export const ROLE_FIELDS = /** @type {const} */ ({ group: "groups", weight: "weights" });

/**
 * Refuses a column that cannot play its role.
 * @param {Role} role
 * @param {Column} column
 * @param {number[]} rowNumbers
 */
export function checkRole(role, { name, kind, values }, rowNumbers) {
  /** @param {string} fault */
  const unusable = (fault) =>
    new KernelscopeError("unusable-table", `The ${role} column ${show(name)} ${fault}`);
  const gaps = rowNumbers.filter((_, row) => isMissing(values[row]));
  if (gaps.length > 0) throw unusable(`is empty in ${rowsNamed(gaps)}. Give every row its ${role}.`);
  if (role !== "weight") return;
  if (kind !== "number") {
    const row = Math.max(
      values.findIndex((value) => Number.isNaN(Number(value))),
      0,
    );
    throw unusable(
      `holds labels, such as ${show(values[row])} in row ${rowNumbers[row]}. Choose a column of numbers.`,
    );
  }
  const negative = rowNumbers.filter((_, row) => values[row] < 0);
  if (negative.length > 0)
    throw unusable(`is negative in ${rowsNamed(negative)}. A weight must be at least 0.`);
  if (!values.some(Boolean)) throw unusable("is 0 in every row. Give some rows a weight above 0.");
}
