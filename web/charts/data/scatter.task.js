import { placesOf, pointsOf } from "../../engine/worker/points.js";
import { dataSpace, frameOf, project, rangeOf } from "../../engine/worker/projection.js";

/**
 * The rows with no model. Only where the test rows lie is shown, never how a model does on them.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {import("../../engine/worker/projection.js").Plane & { split?: boolean }} options
 */
export default function scatter(run, options) {
  const { dataset, allParts } = run;
  const space = dataSpace(dataset);
  const places = placesOf(
    run,
    /** @type {const} */ (["train", "validation", "test"]).filter((name) => allParts[name]),
  );
  const { names } = space;
  if (space.X.cols === 1) {
    const height = (/** @type {any} */ label) => dataset.classes?.indexOf(label) ?? label;
    const points = pointsOf(
      run,
      places,
      ({ drawn }) => space.X.data[drawn],
      ({ row }) => height(dataset.y[row]),
    );
    return {
      points,
      names,
      titles: [names[0], points.target],
      frame: { x: rangeOf(points.xs), y: rangeOf(points.ys) },
    };
  }
  const projection = project(space, options);
  const points = pointsOf(
    run,
    places,
    ({ drawn }) => projection.xs[drawn],
    ({ drawn }) => projection.ys[drawn],
  );
  if (options.split === false) Object.assign(points, { marks: points.marks.fill(0), parts: [] });
  return { points, names, titles: projection.titles, frame: frameOf(projection, options) };
}
