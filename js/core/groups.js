// The `groups` option: which rows belong together, such as those of one patient.
import { isList } from "./input.js";
import { toLabels } from "./labels.js";
import { other } from "./schema.js";

/**
 * @import { Labels, LabelsLike } from "./labels.js"
 * @import { Weights } from "./weights.js"
 */

export const groupsParam = other({
  default: /** @type {LabelsLike | null} */ (null),
  help: "Each row's group, such as its patient, for a split that keeps groups whole.",
  expected: "a list with a number or a string for each row",
  accepts: (value) => value === null || isList(value),
});

/**
 * @param {unknown} groups
 * @param {number} n
 */
export const toGroups = (groups, n) => toLabels(groups, { name: "groups", length: n });

/**
 * The options of a model's fit: any weights and, if it has folds of its own, any groups.
 * @param {Record<string, any>} model
 * @param {{ groups?: Labels | null, weights?: Weights }} rows
 */
export const fitOptionsFor = (model, { groups, weights }) => ({
  ...(groups && Boolean(model._takesGroups) && { groups }),
  ...(weights && { sampleWeight: weights }),
});
