// `search.cv` and `search.nested`: how the rows are cut into folds.
import * as v from "valibot";
import { counted } from "../../core/errors.js";
import { integer } from "../../core/schema.js";
import { FOR_GROUPS, SPLITTERS } from "../../selection/splitter-table.js";
import { LIMITS } from "../limits.js";
import { entriesOf, invalid, oneOf, parse, record, section, seed } from "./check.js";

/**
 * @import { Search } from "./search.js"
 * @import { Task } from "./steps.js"
 *
 * @typedef {{ type: string, nSplits?: number, nRepeats?: number, shuffle?: boolean, randomState?: number,
 *   testSize?: number | null, trainSize?: number | null, maxTrainSize?: number | null, gap?: number }} Folds
 *   The name of a splitter, or "validation", and the parameters that it takes.
 * @typedef {{ rows: number, groups: number | null }} Size Of what the folds divide.
 */

/** One fold, which tests the validation rows. @type {Folds} */
const ON_VALIDATION = { type: "validation", nSplits: 1, shuffle: false, randomState: 0 };

/** The scores that compare rows with each other, and so are undefined on a fold of one row. */
const NEEDS_SEVERAL_ROWS = /^(r2|roc_auc|average_precision)/;

/**
 * A splitter's parameters, within an experiment's limits.
 * @param {string} type
 * @returns {import("../../core/schema.js").Schema}
 */
export function foldsSchema(type) {
  const { schema } = SPLITTERS[type]._definition;
  const { nSplits, randomState } = schema;
  return {
    ...schema,
    ...(nSplits && {
      nSplits: integer({ default: nSplits.default, min: nSplits.min, max: LIMITS.folds, help: nSplits.help }),
    }),
    ...(randomState && { randomState: integer(seed) }),
  };
}

/**
 * Folds with some changes, less the parameters that their splitter does not take.
 * @param {Folds} folds
 * @param {Partial<Folds>} changes
 * @returns {Folds}
 */
export function changedFolds(folds, changes) {
  const { type, ...params } = { ...folds, ...changes };
  if (type === "validation") return ON_VALIDATION;
  const schema = foldsSchema(type);
  return { type, ...Object.fromEntries(Object.entries(params).filter(([name]) => name in schema)) };
}

/**
 * @param {Folds} folds
 * @param {Size} [size] Without it, folds that leave one out count as 2, the fewest that there can be.
 */
export const foldCount = ({ nSplits, nRepeats = 1 }, size) =>
  (nSplits ?? size?.groups ?? size?.rows ?? 2) * nRepeats;

/**
 * Whether rows that have groups can be cut in this way, with each group whole.
 * @param {string} type
 */
export const canKeepGroups = (type) =>
  type === "validation" || /Group|^Repeated/.test(type) || type in FOR_GROUPS;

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
  const usual = task === "classification" ? "StratifiedKFold" : "KFold";
  const type = oneOf(`${path}.type`, given.type ?? usual, Object.keys(SPLITTERS));
  if (type.includes("Stratified") && task === "regression") {
    throw invalid(
      `${path}.type`,
      `is "${type}", but regression has no classes to balance. Use "${type.replace("Stratified", "")}".`,
    );
  }
  const entries = { type: v.optional(v.unknown()), ...entriesOf(foldsSchema(type)) };
  const { type: _, ...params } = section(path, entries, given);
  const folds = { type, ...params };
  if (foldCount(folds) <= LIMITS.folds) return folds;
  throw invalid(
    path,
    `makes ${counted(foldCount(folds), "fold")} with its repeats, and the limit is ${counted(LIMITS.folds, "fold")}. ` +
      "Lower nSplits or nRepeats.",
    { values: { cause: "too-many-folds", folds: foldCount(folds), most: LIMITS.folds } },
  );
}

/**
 * Whether the folds, or the outer ones, test single rows where there are no groups.
 * @param {Pick<Search, "cv" | "nested">} search
 */
export const testsSingleRows = ({ cv, nested }) =>
  [cv, nested].some((folds) => folds?.type === "LeaveOneOut");

/**
 * The score that has a meaning on one row.
 * @param {Task} task
 */
export const scoringOfOneRow = (task) => (task === "regression" ? "neg_mean_squared_error" : "accuracy");

/**
 * Refuses folds that do not suit the rows or the score.
 * @param {Search | null} search
 * @param {{ hasGroups: boolean, hasValidation: boolean, path: string }} context
 */
export function checkFolds(search, { hasGroups, hasValidation, path }) {
  if (search && !hasGroups && testsSingleRows(search) && NEEDS_SEVERAL_ROWS.test(search.scoring)) {
    const to = scoringOfOneRow(search.scoring === "r2" ? "regression" : "classification");
    throw invalid(
      `${path}.scoring`,
      `is "${search.scoring}", which is undefined on the one row that LeaveOneOut tests.`,
      {
        values: { cause: "one-row-scoring", scoring: search.scoring },
        remedies: [{ action: "use-scoring", to }],
      },
    );
  }
  for (const key of /** @type {const} */ (["cv", "nested"])) {
    const type = search?.[key]?.type;
    if (type === "validation" && !hasValidation) {
      throw invalid(
        `${path}.${key}`,
        'is "validation", but there are no validation rows. Set split.validationSize, or data.validation.',
        { values: { cause: "no-validation-rows" } },
      );
    }
    if (type && hasGroups && !canKeepGroups(type)) {
      const other = type === "TimeSeriesSplit" ? "Leave out data.group" : 'Use "GroupShuffleSplit"';
      throw invalid(`${path}.${key}.type`, `is "${type}", which would part the rows of a group. ${other}.`, {
        values: { cause: "parts-groups" },
      });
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
