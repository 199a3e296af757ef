// From a table to X and y.

import { collectWarnings, counted, KernelscopeError, show } from "../core/errors.js";
import { reportGuesses, warnOfRows } from "./doubts.js";
import { encodeColumns } from "./encode.js";
import { joined } from "./held-out.js";
import { checkShape, LIMITS, pastLimit } from "./limits.js";
import { withBlankTarget } from "./no-target.js";
import { answeredRows, heldOutPortion } from "./portions.js";
import { identifyingColumns } from "./profile.js";
import { ROLE_FIELDS, ROLE_NAMES } from "./roles.js";
import { columnsInUse, positiveClassOf, suggestProblem } from "./suggest.js";
import { listed, rowNumbersOf, sortedLevels, tally } from "./table.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Label, Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Encoding, Feature } from "./encode.js"
 * @import { Task } from "./guess-target.js"
 * @import { RoleValues } from "./roles.js"
 * @import { Choices } from "./suggest.js"
 * @import { Column, Table } from "./table.js"
 */

/**
 * @typedef {object} Problem
 * @property {Matrix} X A category is its index among the sorted levels; NaN is missing.
 * @property {Labels} y
 * @property {Task} task
 * @property {Label | null} positiveClass
 * @property {Encoding} encoding
 * @property {RoleValues} roleValues
 * @property {Int32Array} rows For each row of X, its row in the table that it came from.
 * @property {{ validation: number, test: number }} supplied How many rows came from a table of their own. They
 *   follow the main table's, in this order.
 * @property {Warning[]} warnings
 *
 * @typedef {{ validation?: Table, test?: Table }} HeldOut
 */

export const HELD_OUT = /** @type {const} */ (["validation", "test"]);

/**
 * @param {Column} column
 * @param {boolean} isCoded
 * @returns {Feature}
 */
function featureOf({ name, kind, values }, isCoded) {
  if (kind === "number" && !isCoded) return { name, kind };
  const counts = tally(values, LIMITS.levels);
  if (counts.size <= LIMITS.levels) return { name, kind: "category", levels: sortedLevels(counts) };
  throw pastLimit(
    `Column ${show(name)} has more than ${counted(LIMITS.levels, "different label")}, which is the limit`,
    "Leave it out of the features",
  );
}

/**
 * Whatever is left open is suggested from the main table alone.
 * @param {Table} table
 * @param {Choices} [choices]
 * @param {HeldOut} [heldOut]
 * @returns {Problem} Its warnings do not repeat the main table's.
 */
export function tableToProblem(table, choices = {}, heldOut = {}) {
  const suggestion = suggestProblem(table, choices);
  const { target, task, leftOut } = suggestion;
  if (suggestion.features.length === 0) {
    throw new KernelscopeError(
      "unusable-table",
      `No column is left to ${choices.target === false ? "learn" : `predict ${show(target)}`} from: ${listed(leftOut.map(({ message }) => message))}. ` +
        "Name at least one in features.",
    );
  }
  const { warnings, warn } = collectWarnings();
  reportGuesses(suggestion, choices, warn);

  const names = columnsInUse(suggestion);
  const complete = (/** @type {Table} */ one) => (choices.target === false ? withBlankTarget(one) : one);
  const byName = new Map(complete(table).columns.map((column) => [column.name, column]));
  const used = names.map((name) => /** @type {Column} */ (byName.get(name)));
  const main = answeredRows(used, rowNumbersOf(table), suggestion, warn);
  const [validation, test] = HELD_OUT.map(
    (part) => heldOut[part] && heldOutPortion(part, complete(heldOut[part]), main, suggestion, warn),
  );
  const portions = [main, validation, test].flatMap((portion) => portion ?? []);
  const rows = Int32Array.from(portions.flatMap((portion) => [...portion.rows]));
  checkShape(rows.length, names.length);
  const whole = new Map(names.map((name, j) => [name, joined(portions.map(({ columns }) => columns[j]))]));
  /** @param {string} name */
  const named = (name) => /** @type {Column} */ (whole.get(name));

  const coded = new Set(suggestion.categorical);
  const columns = suggestion.features.map(named);
  const features = columns.map((column) => featureOf(column, coded.has(column.name)));
  const X = encodeColumns(columns, features, warn);
  const y = /** @type {Labels} */ (named(target).values);
  warnOfRows(X, y, task, warn);
  const { roles } = suggestion;
  // A class whose rows all have the weight 0 is gone.
  const classes = suggestion.classes && sortedLevels(tally(main.columns[0].values));
  const isWhole = classes?.length === suggestion.classes?.length;
  const positiveClass = isWhole
    ? suggestion.positiveClass
    : positiveClassOf(classes, choices.positiveClass ?? null);
  const unused = new Set(leftOut.map(({ name }) => name));
  const ids = [
    ...identifyingColumns(table).filter((name) => unused.has(name)),
    ...(roles.group ? [roles.group] : []),
  ];
  return {
    X,
    y,
    task,
    positiveClass,
    encoding: { features, target, columns: table.columns.map(({ name }) => name), roles, ids },
    roleValues: Object.fromEntries(
      ROLE_NAMES.flatMap((role) =>
        roles[role] === undefined ? [] : [[ROLE_FIELDS[role], named(roles[role]).values]],
      ),
    ),
    rows,
    supplied: { validation: validation?.rows.length ?? 0, test: test?.rows.length ?? 0 },
    warnings,
  };
}
