import {
  counted,
  HELD_OUT,
  isMissing,
  KernelscopeError,
  LIMITS,
  show,
  suggestProblem,
  tableToProblem,
  tally,
} from "../../../js/inspect/index.js";
import { problemOf } from "./problem.js";
import { tableOf } from "./source.js";

/**
 * @import { Choices, Table, Warning } from "../../../js/inspect/index.js"
 * @import { Run } from "../../engine/worker/run.js"
 * @import { Problem } from "./problem.js"
 * @import { Import } from "./source.js"
 *
 * @typedef {object} Preview A table that cannot be used is still shown, if it could be read.
 * @property {ReturnType<typeof outline>} [table]
 * @property {Choices} choices Those that were made, so far as this table has their columns.
 * @property {ReturnType<typeof suggestProblem>} [suggestion]
 * @property {{ rows: number, classes?: { count: number, smallest: number } }} [main] What the split has to divide.
 * @property {{ validation: number, test: number }} [supplied]
 * @property {Warning[]} warnings
 * @property {Problem} [problem]
 */

const PREVIEW_ROWS = 5;

/** Two rows of each of two classes, as in the four corners of XOR. */
const FEWEST_ROWS = 4;

/** One each for the training, validation and test rows. */
const FEWEST_GROUPS = 3;

/** @param {Table} table */
const outline = ({ rowCount, columns }) => ({
  rowCount,
  columns: columns.map(({ name, kind, values }) => ({
    name,
    kind,
    missing: [...values].filter(isMissing).length,
    first: [...values.slice(0, PREVIEW_ROWS)],
  })),
});

/**
 * Another reading of a file may have other columns.
 * @param {Choices} choices
 * @param {Table} table
 * @returns {Choices}
 */
function stillPossible(choices, { columns }) {
  const { task, positiveClass, ...references } = choices;
  const names = new Set(columns.map(({ name }) => name.toLowerCase()));
  const isGone = (/** @type {unknown} */ name) => typeof name === "string" && !names.has(name.toLowerCase());
  if (!Object.values(references).flat().some(isGone)) return choices;
  return isGone(choices.target) ? {} : { target: choices.target, task };
}

/**
 * Refuses rows that can be read, but from which no model could learn.
 * @param {Preview["main"] & {}} main
 * @param {number} groups How many there are, if a column gives them.
 * @param {ReturnType<typeof suggestProblem>} suggestion
 */
function checkLearnable({ rows, classes }, groups, { target, roles }) {
  const count = classes?.count ?? 0;
  const reason = [
    rows < FEWEST_ROWS &&
      `Only ${counted(rows, "row has", "rows have")} a value for ${show(target)}. A model needs at least ${FEWEST_ROWS}, and its scores mean little below a few dozen. Add more rows.`,
    (count > LIMITS.classes || count === rows) &&
      `${show(target)} has ${counted(count, "different value")} in ${counted(rows, "row")}, too many to learn as classes. Under “Predict”, choose another column; or under “It holds”, an amount.`,
    groups < FEWEST_GROUPS &&
      `${show(roles.group)} has only ${counted(groups, "different value")}, too few to share among the parts. Under “Keep together”, choose another column.`,
  ].find(Boolean);
  if (reason) throw new KernelscopeError("unusable-table", reason);
}

/**
 * Fills in a preview, as far as it gets.
 * @param {Preview} preview
 * @param {Run} run
 * @param {Import} request
 */
async function judge(preview, run, { sources, choices = {} }) {
  /** @param {import("./problem.js").Part} part */
  const read = (part) =>
    tableOf(run, { sources, choices: preview.choices }, part).catch((error) => {
      preview.problem = problemOf(error, { part, source: sources[part]?.source });
      throw error;
    });
  const table = await read("main");
  Object.assign(preview, {
    table: outline(table),
    warnings: table.warnings,
    choices: stillPossible(choices, table),
  });
  // The likeliest target stays on show though it cannot be learnt, so that no other takes its place unnoticed.
  const { passedOver } = suggestProblem(table, preview.choices);
  if (passedOver !== null) preview.choices = { ...preview.choices, target: passedOver };
  const suggestion = suggestProblem(table, preview.choices);
  preview.suggestion = suggestion;

  /** @type {Record<string, Table>} */
  const heldOut = {};
  for (const part of HELD_OUT) if (sources[part]) heldOut[part] = await read(part);
  const { features } = suggestion;
  const target = preview.choices.target !== false && suggestion.target;
  const { y, roleValues, supplied, warnings } = tableToProblem(
    table,
    { ...preview.choices, target, features },
    heldOut,
  );
  const rows = y.length - supplied.validation - supplied.test;
  const sizes = suggestion.classes && [...tally(y.slice(0, rows)).values()];
  const main = { rows, classes: sizes ? { count: sizes.length, smallest: Math.min(...sizes) } : undefined };
  checkLearnable(
    main,
    roleValues.groups ? tally(roleValues.groups.slice(0, rows)).size : Infinity,
    suggestion,
  );
  Object.assign(preview, { main, supplied, warnings: [...table.warnings, ...warnings] });
}

/**
 * What would be learnt from, or why nothing can be.
 * @param {Run} run
 * @param {Import} request
 */
export default async function readTables(run, request) {
  /** @type {Preview} */
  const preview = { choices: request.choices ?? {}, warnings: [] };
  try {
    await judge(preview, run, request);
  } catch (error) {
    preview.problem ??= problemOf(error);
  }
  return preview;
}
