// Labels with nothing left to learn from, but with as much dependence between rows as the real ones have.
import { takeLabels } from "../../core/labels.js";
import { membersOf, permutationWithin } from "../../selection/groups.js";

/**
 * @import { Labels } from "../../core/labels.js"
 * @import { RandomState } from "../../core/random-state.js"
 * @import { Sample } from "./split.js"
 */

/**
 * Whether all the rows of a group share one label, as a patient's share a diagnosis.
 * @param {Labels} y
 * @param {Labels} groups
 */
export const labelsGroups = (y, groups) =>
  membersOf(groups).every((rows) => rows.every((row) => y[row] === y[rows[0]]));

/**
 * Labels are shuffled within each group. Where that could change nothing, whole groups exchange theirs.
 * @param {Sample} sample
 * @param {RandomState} random
 * @returns {() => Labels} Each call draws anew.
 */
export function shufflerOf({ y, groups }, random) {
  if (!groups) return () => takeLabels(y, random.permutation(y.length));
  const members = membersOf(groups);
  if (!labelsGroups(y, groups)) return () => takeLabels(y, permutationWithin(members, random));
  return () => {
    const donors = new Int32Array(y.length);
    for (const [group, from] of random.permutation(members.length).entries()) {
      for (const row of members[group]) donors[row] = members[from][0];
    }
    return takeLabels(y, donors);
  };
}
