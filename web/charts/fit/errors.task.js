import { KernelscopeError } from "../../../js/inspect/index.js";
import { placesOf, pointsOf, predictedAt } from "../../engine/worker/points.js";
import { rangeOf } from "../../engine/worker/projection.js";

/**
 * A regressor's predictions against the actual values, or its residuals against its predictions. The axes follow
 * from the data alone, so that they hold still while the model changes.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ residuals?: boolean }} options
 */
export default function errors(run, { residuals }) {
  if (run.dataset.classes) {
    throw new KernelscopeError(
      "not-supported",
      "This chart is for an amount to predict, and these data have classes.",
    );
  }
  const y = /** @type {Float64Array} */ (run.dataset.y);
  const places = placesOf(run);
  const predicted = /** @type {number[]} */ (predictedAt(run, places));
  const said = new Map(places.map(({ row }, i) => [row, predicted[i]]));
  const saidAt = (/** @type {{ row: number }} */ { row }) => Number(said.get(row));
  const range = rangeOf(y, 0.1);
  const reach = (range[1] - range[0]) / 2;
  const { target } = run.dataset.encoding;
  return residuals
    ? {
        points: pointsOf(run, places, saidAt, (place) => y[place.row] - saidAt(place)),
        titles: [`Predicted ${target}`, "Actual − predicted"],
        frame: { x: range, y: [-reach, reach] },
      }
    : {
        points: pointsOf(run, places, ({ row }) => y[row], saidAt),
        titles: [`Actual ${target}`, `Predicted ${target}`],
        frame: { x: range, y: range },
      };
}
