// What the charts of a model that learns without labels share.
import { goalOf, KernelscopeError, offers } from "../../../js/inspect/index.js";
import { editableForm, isEditable } from "./editable.js";
import { placesOf, pointsOf } from "./points.js";
import { frameOf, isScaled, modelSpace, project } from "./projection.js";

/**
 * @import { Matrix, Pipeline } from "../../../js/inspect/index.js"
 * @import { Run } from "./run.js"
 * @typedef {import("./projection.js").Plane & { editing?: boolean }} PlaneOptions
 */

/**
 * @param {boolean} isMet
 * @param {string} what
 */
export function requireThat(isMet, what) {
  if (!isMet) throw new KernelscopeError("not-supported", `This chart is for ${what}.`);
}

/** @param {Run} run */
export const requireDetector = ({ experiment }) =>
  requireThat(goalOf(experiment.steps) === "detection", "a detector of outliers");

/** @param {Run} run */
export const requireProjection = ({ experiment }) =>
  requireThat(goalOf(experiment.steps) === "projection", "kernel PCA, as the model");

/**
 * Rows taken to their components and back.
 * @param {Pipeline} model
 * @param {Matrix} X
 */
export function rebuilt(model, X) {
  requireThat(
    offers(model, "inverseTransform"),
    "kernel PCA that has learned the way back, after steps that have one",
  );
  return model.inverseTransform(model.transform(X));
}

/**
 * The rows on a plane, as a picture of the model over it has them.
 * @param {Run} run
 * @param {PlaneOptions} options
 */
export function rowsOnPlane(run, options) {
  const { space, rest } = modelSpace(run);
  const projection = project(space, { features: options.features, scaled: isScaled(run, options) });
  const { xs, ys, plane, titles } = projection;
  const places = placesOf(run);
  const points = pointsOf(
    run,
    places,
    ({ drawn }) => xs[drawn],
    ({ drawn }) => ys[drawn],
  );
  const editable = isEditable(run) && !plane && Boolean(points.classes);
  const draft = editable && options.editing ? editableForm(run) : null;
  const drawing = {
    points,
    titles,
    frame: frameOf(projection, options),
    names: space.names,
    editable,
    draft,
  };
  return { space, rest, plane, places, drawing };
}
