// The rows of each group, for splitting and shuffling.
import { KernelscopeError } from "../core/errors.js";
import { toGroups } from "../core/groups.js";
import { classesOf, encodeLabels } from "../core/labels.js";

/**
 * @import { Labels } from "../core/labels.js"
 * @import { RandomState } from "../core/random-state.js"
 */

/**
 * The number of groups, and each row's place among them when they are sorted.
 * @param {Labels} groups
 */
export function codeGroups(groups) {
  const names = classesOf(groups);
  return { count: names.length, codes: encodeLabels(groups, names) };
}

/**
 * @param {string} owner
 * @param {unknown} groups
 * @param {number} n
 */
export function requireGroups(owner, groups, n) {
  if (groups !== undefined && groups !== null) return toGroups(groups, n);
  throw new KernelscopeError(
    "invalid-input",
    `${owner} needs each row's group. Give split(X, y, groups), or the option groups to fit or to crossValScore.`,
  );
}

/**
 * The rows of each group, in the groups' sorted order.
 * @param {Labels} groups
 */
export function membersOf(groups) {
  const { count, codes } = codeGroups(groups);
  const members = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (const [row, code] of codes.entries()) members[code].push(row);
  return members;
}

/**
 * A random order of the rows in which each stays within its group, as scikit-learn draws it.
 * @param {number[][]} members
 * @param {RandomState} random
 */
export function permutationWithin(members, random) {
  const order = new Int32Array(members.reduce((n, rows) => n + rows.length, 0));
  for (const rows of members) {
    for (const [at, from] of random.permutation(rows.length).entries()) order[rows[at]] = rows[from];
  }
  return order;
}
