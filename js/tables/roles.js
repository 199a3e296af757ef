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
};

/**
 * @typedef {keyof typeof ROLES} Role
 * @typedef {{ groups?: Labels }} RoleValues For each role that a column has, a value for each row.
 */

export const ROLE_NAMES = /** @type {Role[]} */ (Object.keys(ROLES));

/** Under which name each role's values go along with `X` and `y`. */
export const ROLE_FIELDS = /** @type {const} */ ({ group: "groups" });

/**
 * Refuses a column that cannot play its role.
 * @param {Role} role
 * @param {Column} column
 * @param {number[]} rowNumbers
 */
export function checkRole(role, { name, values }, rowNumbers) {
  const gaps = rowNumbers.filter((_, row) => isMissing(values[row]));
  if (gaps.length === 0) return;
  throw new KernelscopeError(
    "unusable-table",
    `The ${role} column ${show(name)} is empty in ${rowsNamed(gaps)}. Give every row its ${role}.`,
  );
}
