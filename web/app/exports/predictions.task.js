import { cellsOf, columnsOf } from "../../engine/worker/cells.js";
import { cutOf, predictionsAt, scoresFor } from "../../engine/worker/threshold.js";

/**
 * What the model says of every row that is not sealed, in the order of the data.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ threshold?: number }} options
 */
export default function predictions(run, { threshold }) {
  const { dataset, predictor } = run;
  const cut = cutOf(run, threshold);
  const scored = cut ? [cut.positive] : predictor.predictProba ? [...predictor.classes] : [];
  const rows = run.partNames.flatMap((name) => {
    const answers = run.answers(name);
    const predicted = predictionsAt(answers, cut);
    const scores = scored.map((label) => scoresFor(answers, label));
    return Array.from(run.parts[name]?.rows ?? [], (row, i) => [
      row + 1,
      name,
      predicted[i],
      ...scores.map((score) => score[i]),
      ...cellsOf(dataset, row),
    ]);
  });
  const scoreNames = scored.map((label) => `${predictor.predictProba ? "Probability" : "Score"} of ${label}`);
  return {
    columns: ["Row", "Part", "Predicted", ...scoreNames, ...columnsOf(dataset)],
    rows: rows.sort((a, b) => Number(a[0]) - Number(b[0])),
    sealedRows: dataset.X.rows - rows.length,
  };
}
