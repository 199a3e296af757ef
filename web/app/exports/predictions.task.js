import { cellsOf, columnsOf } from "../../engine/worker/cells.js";
import { originsOf } from "../../engine/worker/origins.js";
import { scoreColumns } from "../predict/new-rows.js";

/** @import { Run } from "../../engine/worker/run.js" */

/**
 * What the model says of every row that is not sealed, in the order of the data.
 * @param {Run} run
 */
export default function predictions(run) {
  const { dataset } = run;
  const { numbers, ids } = originsOf(run);
  /** @type {unknown[][]} */
  const rows = [];
  for (const name of run.partNames) {
    const answers = run.answers(name);
    const scores = scoreColumns(run, answers);
    for (const [i, row] of (run.parts[name]?.rows ?? []).entries()) {
      rows[row] = [
        numbers[row],
        ...ids.map((column) => column[row]),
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
