// A dataset's rows as the user wrote them.
import { NO_TARGET, rowOf } from "../../../js/inspect/index.js";

/**
 * @import { Dataset } from "../../../js/inspect/index.js"
 * @import { PartName, Run } from "./run.js"
 */

/** @param {Dataset} dataset */
export const columnsOf = ({ encoding }) => [
  ...(encoding.target === NO_TARGET ? [] : [encoding.target]),
  ...encoding.features.map(({ name }) => name),
];

/**
 * Any target and then the features, with labels in place of their codes and null in the gaps.
 * @param {Dataset} dataset
 * @param {number} row
 */
export const cellsOf = ({ X, y, encoding: { features, target } }, row) => [
  ...(target === NO_TARGET ? [] : [y[row]]),
  ...Array.from(rowOf(X, row), (value, j) => {
    const feature = features[j];
    return Number.isNaN(value) ? null : "levels" in feature ? feature.levels[value] : value;
  }),
];

/**
 * @param {Run} run
 * @returns {PartName[]} The part of each row.
 */
export function partsByRow({ dataset, allParts }) {
  const parts = new Array(dataset.X.rows).fill("train");
  for (const name of /** @type {const} */ (["validation", "test"])) {
    for (const row of allParts[name]?.rows ?? []) parts[row] = name;
  }
  return parts;
}
