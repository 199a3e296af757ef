import { fittedMarks, predictedAt } from "../../engine/worker/points.js";
import { rangeOf } from "../../engine/worker/projection.js";
import { gridOf, isoLines, signedShades } from "../../engine/worker/surface.js";
import { requireDetector, rowsOnPlane } from "../../engine/worker/unlabelled.js";
import { Mark } from "../../shared/marks.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {import("../../engine/worker/unlabelled.js").PlaneOptions} options
 */
export default function outliers(run, options) {
  requireDetector(run);
  const { space, rest, plane, places, drawing } = rowsOnPlane(run, options);
  const {
    x,
    y,
    side,
    values: [values],
  } = gridOf(rest, plane, drawing.frame);
  const predicted = predictedAt(run, places);
  const marks = fittedMarks(run, places, { ...drawing.points, classes: null }, predicted).map(
    (mark, i) => mark | (predicted[i] === -1 ? Mark.wrong : 0),
  );
  // Far outside, the values fall much lower than they ever rise.
  const unit = Math.max(rangeOf(values, 0)[1], Number.MIN_VALUE);
  return {
    ...drawing,
    points: { ...drawing.points, marks },
    surface: {
      x,
      y,
      side,
      shades: signedShades(values, 0, unit, true),
      lines: isoLines(values, side, 0),
      margins: [],
    },
    outlierCount: predicted.filter((label) => label === -1).length,
    slicedFrom: space.X.cols > 2 ? space.X.cols : null,
  };
}
