import { rowOf } from "../../../js/inspect/index.js";
import { pictureOf } from "../../engine/worker/pictures.js";
import { placesOf, pointsOf } from "../../engine/worker/points.js";
import { rangeOf } from "../../engine/worker/projection.js";
import { requireProjection } from "../../engine/worker/unlabelled.js";
import { formatPercent } from "../../shared/format.js";

/** Enough to cover a plot. */
const MOST_PICTURES = 300;

/**
 * With only one component, the rows are spread upwards in the order of the data.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function components(run) {
  requireProjection(run);
  const places = placesOf(run);
  /** @type {Float64Array} */
  const shares = run.predictor.explainedVarianceRatio;
  /** @param {number} k @returns {(place: (typeof places)[number]) => number} */
  const along =
    (k) =>
    ({ part, at, row }) =>
      k < shares.length
        ? rowOf(
            /** @type {import("../../../js/inspect/index.js").Matrix} */ (run.answers(part).components),
            at,
          )[k]
        : row + 1;
  const points = pointsOf(run, places, along(0), along(1));
  return {
    points,
    titles: [0, 1].map((k) =>
      k < shares.length ? `Component ${k + 1} (${formatPercent(shares[k])})` : "Position in the data",
    ),
    frame: { x: rangeOf(points.xs), y: rangeOf(points.ys) },
    pictures: places.slice(0, MOST_PICTURES).flatMap(({ row }) => pictureOf(run.dataset, row) ?? []),
  };
}
