// The code of a splitter in a JavaScript script.
import { SPLITTERS } from "../../selection/splitter-table.js";
import { repeatedForGroups, splitterName } from "../stages/folds.js";
import { options } from "./code.js";

/**
 * @import { Folds } from "../format/folds.js"
 * @import { Script } from "./index.js"
 */

/**
 * @param {Script} script
 * @param {Folds} folds
 */
export function splitterCode({ dataset, use }, { type, ...params }) {
  const hasGroups = dataset.roleValues.groups !== undefined;
  if (type === "validation")
    return `new ${use("PredefinedSplit")}({ testFold: part.train.map((row) => (part.validation.includes(row) ? 0 : -1)) })`;
  const once = repeatedForGroups(type, hasGroups);
  if (once) {
    return `{
  split(X, y, groups) {
    const randomState = new ${use("RandomState")}(${params.randomState});
    const once = new ${use(once)}({ nSplits: ${params.nSplits}, shuffle: true, randomState });
    return Array.from({ length: ${params.nRepeats} }, () => once.split(X, y, groups)).flat();
  },
}`;
  }
  const name = splitterName(type, hasGroups);
  return `new ${use(name)}(${options(SPLITTERS[name]._definition.schema, params, false)})`;
}
