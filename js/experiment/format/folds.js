// `search.cv` and `search.nested`: how the rows are cut into folds.
import * as v from "valibot";
import { integer } from "../../core/schema.js";
import { GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold } from "../../selection/splitters.js";
import { LIMITS } from "../limits.js";
import { entriesOf, invalid, oneOf, parse, record, section, seed } from "./check.js";

/**
 * @import { Search } from "./search.js"
 * @import { Task } from "./steps.js"
 * @typedef {{ type: keyof typeof SPLITTERS | "validation", nSplits: number, shuffle: boolean, randomState: number }} Folds
 */

export const SPLITTERS = { KFold, StratifiedKFold, GroupKFold, StratifiedGroupKFold };

/** One fold, which tests the validation rows. @type {Folds} */
const ON_VALIDATION = { type: "validation", nSplits: 1, shuffle: false, randomState: 0 };

const foldEntries = {
  type: v.optional(v.unknown()),
  ...entriesOf({
    ...KFold._definition.schema,
    nSplits: integer({ default: 5, min: 2, max: LIMITS.folds, help: "The number of folds." }),
    randomState: integer(seed),
  }),
};

/**
 * @param {unknown} value
 * @param {string} path
 * @param {Task} task
 * @returns {Folds}
 */
export function normalizeFolds(value, path, task) {
  if (value === "validation" || Object(value).type === "validation") return ON_VALIDATION;
  const given =
    typeof value === "number"
      ? { nSplits: value }
      : parse(
          path,
          record('a number of folds, "validation", or an object such as { "nSplits": 5, "shuffle": true }'),
          value,
        );
  const { type: chosen, ...params } = section(path, foldEntries, given);
  const usual = task === "classification" ? "StratifiedKFold" : "KFold";
  const type = oneOf(
    `${path}.type`,
    chosen ?? usual,
    /** @type {(keyof typeof SPLITTERS)[]} */ (Object.keys(SPLITTERS)),
  );
  if (type.startsWith("Stratified") && task === "regression") {
    throw invalid(
      `${path}.type`,
      `is "${type}", but regression has no classes to balance. Use "${type.replace("Stratified", "")}".`,
    );
  }
  return { type, ...params };
}

/**
 * Refuses folds that need something that the rows lack.
 * @param {Search | null} search
 * @param {{ hasGroups: boolean, hasValidation: boolean, path: string }} context
 */
export function checkFolds(search, { hasGroups, hasValidation, path }) {
  for (const key of /** @type {const} */ (["cv", "nested"])) {
    const type = search?.[key]?.type;
    if (type === "validation" && !hasValidation) {
      throw invalid(
        `${path}.${key}`,
        'is "validation", but there are no validation rows. Set split.validationSize, or data.validation.',
        { values: { cause: "no-validation-rows" } },
      );
    }
    if (type?.includes("Group") && !hasGroups) {
      throw invalid(
        `${path}.${key}.type`,
        `is "${type}", but no column gives the groups. Name one in data.group.`,
        { values: { cause: "no-groups" } },
      );
    }
  }
}
