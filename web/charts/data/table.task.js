import { cellsOf, columnsOf, partsByRow } from "../../engine/worker/cells.js";
import { originsOf } from "../../engine/worker/origins.js";

const MOST_CELLS = 50_000;

/**
 * The first rows, or with `all` every one.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ all?: boolean }} options
 */
export default function table(run, { all }) {
  const { dataset } = run;
  const { rows, cols } = dataset.X;
  const parts = partsByRow(run);
  const { numbers } = originsOf(run);
  const length = all ? rows : Math.min(rows, Math.ceil(MOST_CELLS / cols));
  return {
    columns: ["Row", "Part", ...columnsOf(dataset)],
    rows: Array.from({ length }, (_, row) => [numbers[row], parts[row], ...cellsOf(dataset, row)]),
    rowCount: rows,
    featureCount: cols,
  };
}
