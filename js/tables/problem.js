// From a table to X and y, with the doubts that a careful reader of the data would raise.
import { collectWarnings, counted, KernelscopeError, show } from "../core/errors.js";
import { encodeColumns } from "./encode.js";
import { LIMITS, pastLimit } from "./limits.js";
import { identifyingColumns } from "./profile.js";
import { suggestProblem } from "./suggest.js";
import { isMissing, listed, sortedLevels, tally } from "./table.js";

/**
 * @import { Warn, Warning } from "../core/errors.js"
 * @import { Label, Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Encoding, Feature } from "./encode.js"
 * @import { Task } from "./guess-target.js"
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
 * @property {Int32Array} rows The table's row for each row of X.
 * @property {Warning[]} warnings
 */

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
function reportGuesses({ target, task, leftOut }, choices, warn) {
  if ((choices.target ?? null) === null) {
    warn(
      "guessed-target",
      `Took ${show(target)} as the target, for ${task}. Set target to predict another column.`,
    );
  }
  const suggested = leftOut.filter(
    ({ name, reason }) => reason !== "chosen" && !choices.exclude?.includes(name),
  );
  if (!choices.features && suggested.length > 0) {
    const reasons = listed(suggested.map(({ message }) => message));
    warn("left-out", `Left out of the features: ${reasons}. Set features to choose for yourself.`);
  }
}

/**
 * @param {Table} table
 * @param {Choices} [choices]
 * @returns {Problem} Its warnings do not repeat the table's.
 */
export function tableToProblem(table, choices = {}) {
  const suggestion = suggestProblem(table, choices);
  const { target, task, positiveClass, leftOut } = suggestion;
  if (suggestion.features.length === 0) {
    throw new KernelscopeError(
      "unusable-table",
      `No column is left to predict ${show(target)} from: ${listed(leftOut.map(({ message }) => message))}. ` +
        "Name at least one in features.",
    );
  }
  const { warnings, warn } = collectWarnings();
  reportGuesses(suggestion, choices, warn);

  const byName = new Map(table.columns.map((column) => [column.name, column]));
  /** @param {string} name */
  const named = (name) => /** @type {Column} */ (byName.get(name));
  const answers = named(target).values;
  const everyRow = Int32Array.from({ length: table.rowCount }, (_, row) => row);
  const rows = everyRow.filter((row) => !isMissing(answers[row]));
  if (rows.length < table.rowCount) {
    const dropped = Array.from(
      everyRow.filter((row) => isMissing(answers[row])),
      (row) => table.rowNumbers[row],
    );
    warn(
      "missing-target",
      `Dropped ${counted(dropped.length, "row")} with no ${show(target)} (row ${listed(dropped)}).`,
    );
  }

  const coded = new Set(suggestion.categorical);
  const columns = suggestion.features.map((name) => keepRows(named(name), rows));
  const features = columns.map((column) => featureOf(column, coded.has(column.name)));
  const X = encodeColumns(columns, features, warn);
  const y = /** @type {Labels} */ (keepRows(named(target), rows).values);
  warnOfRows(X, y, task, warn);
  const unused = new Set(leftOut.map(({ name }) => name));
  const ids = identifyingColumns(table).filter((name) => unused.has(name));
  return {
    X,
    y,
    task,
    positiveClass,
    encoding: { features, target, columns: [...byName.keys()], ids },
    rows,
    warnings,
  };
}
