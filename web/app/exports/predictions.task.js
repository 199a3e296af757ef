import { inlineTables, nameFinder } from "../../../js/inspect/index.js";
import { cellsOf, columnsOf } from "../../engine/worker/cells.js";
import { scoreColumns } from "../predict/new-rows.js";

/** @import { Run } from "../../engine/worker/run.js" */

/**
 * Finds the dataset's rows again in the files that they came from.
 * @param {Run} run
 * @returns {(row: number) => unknown[]} A row's number there, and its ids.
 */
function originsOf({ dataset: { X, encoding, tableRows, supplied }, experiment }) {
  if (!tableRows) return (row) => [row + 1];
  const { main, validation, test } = inlineTables(experiment.data);
  const [inMain, inValidation, inTest] = [main, validation, test].map((table) => {
    const find = nameFinder(table?.columns.map(({ name }) => name) ?? []);
    const ids = (encoding.ids ?? []).map((name) => table?.columns[find(name)]);
    return (/** @type {number} */ at) => [
      table?.rowNumbers?.[at],
      ...ids.map((column) => column?.values[at] ?? null),
    ];
  });
  const testStart = X.rows - supplied.test;
  return (row) =>
    (row >= testStart ? inTest : row >= testStart - supplied.validation ? inValidation : inMain)(
      tableRows[row],
    );
}

/**
 * What the model says of every row that is not sealed, in the order of the data.
 * @param {Run} run
 */
export default function predictions(run) {
  const { dataset } = run;
  const origin = originsOf(run);
  /** @type {unknown[][]} */
  const rows = [];
  for (const name of run.partNames) {
    const answers = run.answers(name);
    const scores = scoreColumns(run, answers);
    for (const [i, row] of (run.parts[name]?.rows ?? []).entries()) {
      rows[row] = [
        ...origin(row),
        name,
        answers.predicted[i],
        ...scores.map(({ values }) => values[i]),
        ...cellsOf(dataset, row),
      ];
    }
  }
  const shown = rows.filter(Boolean);
  const scoreNames = scoreColumns(run, run.answers("train")).map(({ name }) => name);
  return {
    columns: [
      "Row",
      ...(dataset.encoding.ids ?? []),
      "Part",
      "Predicted",
      ...scoreNames,
      ...columnsOf(dataset),
    ],
    rows: shown,
    sealedRows: dataset.X.rows - shown.length,
  };
}
