import { rowOf, takeRows } from "../../../js/inspect/index.js";
import { rebuilt, requireProjection, requireThat, rowsOnPlane } from "../../engine/worker/unlabelled.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {import("../../engine/worker/unlabelled.js").PlaneOptions} options
 */
export default function reconstruction(run, options) {
  requireProjection(run);
  const { space, rest, places, drawing } = rowsOnPlane(run, { ...options, features: undefined });
  requireThat(space.X.cols === 2, "two features");
  const moved = rebuilt(
    rest,
    takeRows(
      space.X,
      places.map(({ drawn }) => drawn),
    ),
  );
  const [xs, ys] = [0, 1].map((j) => Float64Array.from(places, (_, i) => rowOf(moved, i)[j]));
  const { points, titles, frame } = drawing;
  return { points: { ...points, xs, ys }, from: { xs: points.xs, ys: points.ys }, titles, frame };
}
