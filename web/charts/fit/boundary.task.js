import { answersOf, Matrix, tagsOf } from "../../../js/inspect/index.js";
import { blankCanvas } from "../../engine/worker/blank-canvas.js";
import { derived } from "../../engine/worker/cache.js";
import { editableForm, isEditable } from "../../engine/worker/editable.js";
import { fittedMarks, placesOf, pointsOf, predictedAt } from "../../engine/worker/points.js";
import { frameOf, isScaled, modelSpace, project } from "../../engine/worker/projection.js";
import { classRegions, gridOf, isoLines, signedShades } from "../../engine/worker/surface.js";
import { cutOf, givesProbabilities } from "../../engine/worker/threshold.js";
import { isBlank } from "../../shared/drawn-points.js";
import { Mark } from "../../shared/marks.js";
import { modelOf } from "../../shared/steps.js";

/**
 * @import { Points } from "../../engine/worker/points.js"
 * @import { Projection } from "../../engine/worker/projection.js"
 * @import { Run } from "../../engine/worker/run.js"
 */

/** A logit of 3 is as sure as a margin of 1 looks. */
const LOGIT_UNIT = 3;

/**
 * A calibrated surface is in log-odds, where -1 and 1 are not the margins.
 * @param {Run} run
 */
function hasMargins({ experiment, dataset }) {
  const { margin, hinge, probabilities } = tagsOf(modelOf(experiment));
  return Boolean(margin || hinge) && !probabilities && dataset.classes?.length === 2;
}

/**
 * @param {Run} run
 * @param {import("../../engine/worker/surface.js").Grid} grid
 * @param {Points} points
 * @param {number} level
 */
function pictureOf(run, grid, { classes, targetRange: [low, high] }, level) {
  const { predictor } = run;
  const { values, side } = grid;
  if (!classes)
    return {
      shades: signedShades(values[0], (low + high) / 2, (high - low) / 2, true),
      lines: [],
      margins: [],
    };
  const unit = givesProbabilities(run) ? LOGIT_UNIT : 1;
  if (classes.length > 2) {
    const codes = Array.from(predictor.classes, (label) => classes.indexOf(label));
    // The training rows may hold only two of the classes.
    const surfaces = values.length > 1 ? values : [values[0].map(() => 0), values[0]];
    return {
      ...classRegions({ ...grid, values: surfaces }, codes, unit),
      margins: [],
    };
  }
  return {
    shades: signedShades(values[0], level, unit, false),
    lines: isoLines(values[0], side, level),
    margins: hasMargins(run) ? [-1, 1].flatMap((margin) => isoLines(values[0], side, margin)) : [],
  };
}

/**
 * The points of the plane that the rows are drawn at.
 * @param {NonNullable<Projection["plane"]>} plane
 * @param {Points} points
 */
function shadowsOf({ origin, xAxis, yAxis }, { xs, ys }) {
  const shadows = new Matrix(xs.length, origin.length);
  for (const [i, x] of xs.entries()) {
    shadows.data.set(
      origin.map((start, j) => start + x * xAxis[j] + ys[i] * yAxis[j]),
      i * origin.length,
    );
  }
  return shadows;
}

/**
 * @param {Run} run
 * @param {import("../../engine/worker/projection.js").Plane & { parts?: import("../../engine/worker/run.js").PartName[], editing?: boolean }} options
 */
export default function boundary(run, options) {
  if (isBlank(run.experiment.data)) {
    const canvas = blankCanvas(run, options.ranges);
    const frame = frameOf(
      { ...canvas.points, titles: canvas.titles, plane: null, isPca: false },
      { ...options, ranges: canvas.frame },
    );
    return { ...canvas, frame, surface: null, hasMargins: false, isSlice: false, names: canvas.titles };
  }
  const { space, rest } = modelSpace(run);
  const scaled = isScaled(run, options);
  const projection = project(space, { features: options.features, scaled });
  const { xs, ys, plane, titles } = projection;
  const places = placesOf(run, options.parts);
  const points = derived(
    places,
    JSON.stringify([options.features, scaled, space.names.length, run.experiment.steps[0].strategy]),
    () =>
      pointsOf(
        run,
        places,
        ({ drawn }) => xs[drawn],
        ({ drawn }) => ys[drawn],
      ),
  );
  const frame = frameOf(projection, options);
  const grid = derived(run.fit, JSON.stringify([frame, options.features, scaled]), () =>
    gridOf(rest, plane, frame),
  );
  const cut = cutOf(run);
  const predicted = predictedAt(run, places);
  const marks = fittedMarks(run, places, points, predicted);
  const isSlice = space.X.cols > 2;
  if (plane && isSlice && points.classes) {
    const under = answersOf(
      rest,
      derived(points, "shadows", () => shadowsOf(plane, points)),
    ).predicted;
    for (const [i, label] of predicted.entries()) if (label !== under[i]) marks[i] |= Mark.offSlice;
  }
  const editable = isEditable(run) && !plane && Boolean(points.classes);
  return {
    points: { ...points, marks },
    predicted,
    titles,
    frame,
    surface: { x: grid.x, y: grid.y, side: grid.side, ...pictureOf(run, grid, points, cut?.level ?? 0) },
    supportCount: /** @type {number | undefined} */ (run.predictor.support?.length),
    hasMargins: hasMargins(run),
    isSlice,
    names: space.names,
    editable,
    draft: editable && options.editing ? editableForm(run) : null,
  };
}
