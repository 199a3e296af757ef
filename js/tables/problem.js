// From a table to X and y, with the doubts that a careful reader of the data would raise.

import { collectWarnings, counted, KernelscopeError, show } from "../core/errors.js";
import { countedRows } from "../core/weights.js";
import { encodeColumns } from "./encode.js";
import { columnsLike, joined } from "./held-out.js";
import { checkShape, LIMITS, pastLimit } from "./limits.js";
import { withBlankTarget } from "./no-target.js";
import { identifyingColumns, REASONS } from "./profile.js";
import { checkRole, ROLE_FIELDS, ROLE_NAMES } from "./roles.js";
import { columnsInUse, positiveClassOf, suggestProblem } from "./suggest.js";
import { isMissing, listed, rowNumbersOf, sortedLevels, tally } from "./table.js";

/**
 * @import { Warn, Warning } from "../core/errors.js"
 * @import { Label, Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Encoding, Feature } from "./encode.js"
 * @import { Task } from "./guess-target.js"
 * @import { RoleValues } from "./roles.js"
 * @import { Choices, Suggestion } from "./suggest.js"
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
 * @typedef {{ rows: Int32Array, columns: Column[] }} Portion The rows of one table that have a target, and no weight of 0.
 */

export const HELD_OUT = /** @type {const} */ (["validation", "test"]);

/** Fewer rows than this cannot fill five folds and a test set. */
const TINY_CLASS = 6;
const RARE_SHARE = 0.01;

/**
 * @param {Column} column
 * @param {Int32Array} rows
 * @returns {Column}
 */
const keepRows = (column, rows) =>
  column.kind === "number"
    ? { ...column, values: new Float64Array(rows).map((row) => column.values[row]) }
    : { ...column, values: Array.from(rows, (row) => column.values[row]) };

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
 * How many rows repeat an earlier one in every feature and in the target.
 * @param {Matrix} X
 * @param {Labels} y
 */
function countDuplicates(X, y) {
  /**
   * Orders any two rows, with NaN first.
   * @param {number} a
   * @param {number} b
   */
  const compare = (a, b) => {
    for (let i = a * X.cols, j = b * X.cols, end = i + X.cols; i < end; i++, j++) {
      if (!Object.is(X.data[i], X.data[j])) return Number.isNaN(X.data[i]) || X.data[i] < X.data[j] ? -1 : 1;
    }
    return Number(y[a] > y[b]) - Number(y[a] < y[b]);
  };
  const order = Array.from({ length: X.rows }, (_, row) => row).sort(compare);
  return order.filter((row, at) => at > 0 && compare(order[at - 1], row) === 0).length;
}

/**
 * @param {Matrix} X
 * @param {Labels} y
 * @param {Task} task
 * @param {Warn} warn
 */
function warnOfRows(X, y, task, warn) {
  const duplicates = countDuplicates(X, y);
  if (duplicates > 0) {
    warn(
      "duplicate-rows",
      `Duplicates of an earlier row, in every feature and the target: ${counted(duplicates, "row")} of ` +
        `${X.rows.toLocaleString("en-US")}. A row with a twin in the training set makes a test score look better.`,
    );
  }
  if (task === "regression") return;
  const counts = tally(y);
  const least = Math.max(TINY_CLASS, Math.min(20, RARE_SHARE * X.rows));
  const tiny = [...counts].filter(([, count]) => count < least).sort((a, b) => a[1] - b[1]);
  if (tiny.length === 0) return;
  warn(
    "tiny-class",
    `Very small classes: ${listed(tiny.map(([label, count]) => `${show(label)} (${counted(count, "row")})`))}. ` +
      "Scores on them are mostly chance, and a fold may have none. Collect more rows, or merge classes.",
  );
}

/**
 * @param {Suggestion} suggestion
 * @param {Choices} choices
 * @param {Warn} warn
 */
function reportGuesses({ target, passedOver, task, leftOut }, choices, warn) {
  if ((choices.target ?? null) === null) {
    warn(
      "guessed-target",
      `Took ${show(target)} as the target, for ${task}${passedOver === null ? "" : `, since ${show(passedOver)} ${REASONS.constant}`}. Set target to predict another column.`,
      { values: { target, passedOver } },
    );
  }
  const suggested = leftOut.filter(
    ({ name, reason }) => reason !== "chosen" && !choices.exclude?.includes(name),
  );
  if (!choices.features && suggested.length > 0) {
    const reasons = listed(suggested.map(({ message }) => message));
    warn("left-out", `Left out of the features: ${reasons}. Set features to choose for yourself.`, {
      values: { reasons },
    });
  }
}

/**
 * @param {Column[]} columns Those in use, the target first.
 * @param {number[]} rowNumbers
 * @param {Suggestion} suggestion
 * @param {Warn} warn
 * @returns {Portion}
 */
function answeredRows(columns, rowNumbers, { target, roles }, warn) {
  const answers = columns[0].values;
  const rows = Int32Array.from(rowNumbers.keys()).filter((row) => !isMissing(answers[row]));
  if (rows.length === 0) {
    throw new KernelscopeError(
      "unusable-table",
      `No row has a value for the target ${show(target)}. Give rows that have one.`,
    );
  }
  if (rows.length < rowNumbers.length) {
    const dropped = rowNumbers.filter((_, row) => isMissing(answers[row]));
    warn(
      "missing-target",
      `Dropped ${counted(dropped.length, "row")} with no ${show(target)} (row ${listed(dropped)}).`,
    );
  }
  const kept = columns.map((column) => keepRows(column, rows));
  for (const role of ROLE_NAMES) {
    const column = kept.find(({ name }) => name === roles[role]);
    if (column)
      checkRole(
        role,
        column,
        Array.from(rows, (row) => rowNumbers[row]),
      );
  }
  return weighedRows({ rows, columns: kept }, roles.weight, rowNumbers, warn);
}

/**
 * Drops the rows of weight 0, so that they have no place in the split either.
 * @param {Portion} portion
 * @param {string | undefined} weight
 * @param {number[]} rowNumbers
 * @param {Warn} warn
 * @returns {Portion}
 */
function weighedRows({ rows, columns }, weight, rowNumbers, warn) {
  const weights = /** @type {Float64Array | undefined} */ (
    columns.find(({ name }) => name === weight)?.values
  );
  const kept = countedRows(weights ?? null);
  if (!kept) return { rows, columns };
  const dropped = Array.from(rows, (row) => rowNumbers[row]).filter((_, at) => weights?.[at] === 0);
  warn(
    "zero-weight",
    `Dropped ${counted(dropped.length, "row")} whose ${show(weight)} is 0 (row ${listed(dropped)}).`,
  );
  return { rows: kept.map((at) => rows[at]), columns: columns.map((column) => keepRows(column, kept)) };
}

/**
 * Tells what held-out rows have that the training rows lack, and what they should not share with them.
 * @param {Portion} portion
 * @param {Portion} main
 * @param {Suggestion} suggestion
 * @param {Warn} warn
 */
function comparePortions(portion, main, { task, roles, categorical }, warn) {
  for (const [j, { name, kind, values }] of portion.columns.entries()) {
    const holdsLabels = j === 0 ? task === "classification" : kind !== "number" || categorical.includes(name);
    if (!holdsLabels && name !== roles.group) continue;
    const [known, labels] = [tally(main.columns[j].values), [...tally(values).keys()]];
    const odd = labels.filter((label) => known.has(label) === (name === roles.group)).map(show);
    if (odd.length === 0) continue;
    const found = `Column ${show(name)} holds ${listed(odd)}`;
    if (name === roles.group)
      warn(
        "leak",
        `${found}, as the training rows do, so the scores may be too good. Keep each group in one file.`,
      );
    else if (j === 0) warn("unseen-class", `${found}, not seen in training; those rows count as wrong.`);
    else warn("unseen-level", `${found}, not seen in training; counted as none of the known labels.`);
  }
}

/**
 * @param {keyof HeldOut} part
 * @param {Table} table
 * @param {Portion} main
 * @param {Suggestion} suggestion
 * @param {Warn} warnOfAll
 */
function heldOutPortion(part, table, main, suggestion, warnOfAll) {
  /** @type {Warn} */
  const warn = (code, message) => warnOfAll(code, `In the ${part} table: ${message}`);
  try {
    for (const { code, message } of table.warnings) warn(code, message);
    const portion = answeredRows(
      columnsLike(table, main.columns, warn),
      rowNumbersOf(table),
      suggestion,
      warn,
    );
    comparePortions(portion, main, suggestion, warn);
    return portion;
  } catch (cause) {
    if (!(cause instanceof KernelscopeError)) throw cause;
    throw new KernelscopeError(cause.code, `The ${part} table cannot be used. ${cause.message}`, { cause });
  }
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
