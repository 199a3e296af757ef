import { answerColumns } from "../../../js/inspect/index.js";
import { cellsOf, columnsOf } from "../../engine/worker/cells.js";
import { originsOf } from "../../engine/worker/origins.js";
import { scoreColumns } from "../predict/new-rows.js";

/** @import { Run } from "../../engine/worker/run.js" */

/**
 * @param {Run} run
 * @param {import("../../engine/worker/run.js").PartName} part
 */
function saidOf(run, part) {
  const answers = run.answers(part);
  return [...answerColumns(run.model, answers, "Predicted"), ...scoreColumns(run, answers)];
}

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
    const said = saidOf(run, name);
    for (const [i, row] of (run.parts[name]?.rows ?? []).entries()) {
      rows[row] = [
        numbers[row],
        ...ids.map((column) => column[row]),
        name,
        ...said.map(({ values }) => values[i]),
        ...cellsOf(dataset, row),
      ];
    }
  }
  const shown = rows.filter(Boolean);
  return {
    columns: [
      "Row",
      ...(dataset.encoding.ids ?? []),
      "Part",
      ...saidOf(run, "train").map(({ name }) => name),
      ...columnsOf(dataset),
    ],
    rows: shown,
    sealedRows: dataset.X.rows - shown.length,
  };
}
