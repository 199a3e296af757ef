// The code of a splitter in a JavaScript script.
import { SPLITTERS } from "../format/folds.js";
import { splitterName } from "../stages/folds.js";
import { options } from "./code.js";

/**
 * @import { Folds } from "../format/folds.js"
 * @import { Script } from "../to-javascript.js"
 */

/**
 * @param {Script} script
 * @param {Folds} folds
 */
export function splitterCode({ dataset, use }, { type, ...params }) {
  const hasGroups = dataset.roleValues.groups !== undefined;
  return type === "validation"
    ? `new ${use("PredefinedSplit")}({ testFold: part.train.map((row) => (part.validation.includes(row) ? 0 : -1)) })`
    : `new ${use(splitterName(type, hasGroups))}(${options(SPLITTERS[type]._definition.schema, params, false)})`;
}
