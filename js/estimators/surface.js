import { compute, output, updated } from "../core/compute.js";
import { counted, KernelscopeError, show } from "../core/errors.js";
import { invalidInput, isList, isRecord, toMatrix, toVector } from "../core/input.js";
import { Matrix, rowOf, takeRows, transposed } from "../core/matrix.js";
import { integer, other, resolveOptions } from "../core/schema.js";
import { finite } from "../core/transformer.js";
import { offers } from "./compose/delegate.js";
import { Pipeline } from "./compose/pipeline.js";
import { inTargetUnits, levelOf, splitAtExpansion, stepsOf, wrappersOf } from "./compose/unpack.js";
import { kernelCode, traitsOf } from "./kernels/index.js";

/** @import { Model } from "./compose/delegate.js" */

/**
 * @typedef {{ origin: ArrayLike<number>, xAxis: ArrayLike<number>, yAxis: ArrayLike<number> }} Plane
 * @typedef {{ plane: Matrix, ranges: Float64Array, width: number, height: number }} Grid
 */

/** Points go through a model this many at a time, so that wide features need little memory. */
const BATCH_POINTS = 2048;

/** @param {string} help */
const rangeParam = (help) =>
  other({
    default: /** @type {ArrayLike<number> | undefined} */ (undefined),
    help,
    expected: "[min, max], two finite numbers with min below max",
    accepts: (range) =>
      isList(range) &&
      range.length === 2 &&
      Array.from(range).every(Number.isFinite) &&
      Number(range[0]) < Number(range[1]) &&
      Number.isFinite(Number(range[1]) - Number(range[0])),
  });

export const surfaceSchema = {
  x: rangeParam("The first and last x of the grid."),
  y: rangeParam("The first and last y of the grid."),
  width: integer({ default: 100, min: 1, max: 4096, help: "The number of columns." }),
  height: integer({ default: 100, min: 1, max: 4096, help: "The number of rows." }),
  plane: other({
    default: /** @type {Plane | null} */ (null),
    help: "Lays the grid among more than two features: the point (x, y) is origin + x xAxis + y yAxis.",
    expected: "null, or { origin, xAxis, yAxis }",
    accepts: (plane) => plane === null || isRecord(plane),
  }),
};

/**
 * The origin and the axes, as three rows.
 * @param {Plane | null} plane
 * @param {number | undefined} features
 */
function planeMatrix(plane, features) {
  if (plane === null) {
    if ((features ?? 2) === 2) return new Matrix(3, 2, [0, 0, 1, 0, 0, 1]);
    throw new KernelscopeError(
      "shape-mismatch",
      `The model has ${counted(Number(features), "feature")}, and a surface has two directions. ` +
        "Give plane: { origin, xAxis, yAxis }.",
    );
  }
  const names = /** @type {const} */ (["origin", "xAxis", "yAxis"]);
  const rows = names.map((name) => toVector(plane[name], { name: `plane.${name}` }));
  const matrix = new Matrix(3, features ?? rows[0].length);
  rows.forEach((row, i) => {
    if (row.length !== matrix.cols) {
      const message = `plane.${names[i]} has ${counted(row.length, "value")}. Give ${matrix.cols}, one for each feature.`;
      throw new KernelscopeError("shape-mismatch", message);
    }
    rowOf(matrix, i).set(row);
  });
  return matrix;
}

/**
 * Carries the plane through the leading steps that map planes to planes.
 * @param {Model[]} steps
 * @param {Matrix} plane
 */
function throughAffineSteps(steps, plane) {
  let [mapped, passed] = [plane, 0];
  for (; steps[passed]?._mapDirections; passed++) {
    const origin = steps[passed].transform(takeRows(mapped, [0]));
    mapped = steps[passed]._mapDirections(mapped);
    mapped.data.set(origin.data);
  }
  return { plane: mapped, steps: steps.slice(passed) };
}

/**
 * The fast route: one matrix product for each output.
 * @param {Model[]} steps
 * @param {Grid} grid
 * @param {boolean} isRaw
 * @returns {Matrix | undefined} A row for each surface, unless the route does not apply.
 */
function separableSurfaces(steps, { plane, ranges, width, height }, isRaw) {
  const { before, expansion } = splitAtExpansion(steps);
  if (before.length > 0 || !expansion?.kernel || !expansion.centers || expansion.kernels) return undefined;
  const model = steps[steps.length - 1];
  if (model._weighsDoubt && !isRaw) return undefined;
  const code = kernelCode(expansion.kernel);
  const separable = new Int32Array(1);
  compute("is_separable", plane, code, output(separable));
  if (!separable[0]) return undefined;

  const { centers, weights, intercepts } = expansion;
  const raw = new Matrix(weights.rows, width * height);
  compute("separable_surface", code, centers, weights, intercepts, plane, ranges, width, height, output(raw));
  if (finite(raw).rows === 1 || isRaw) return raw;
  return transposed(model._decisions(transposed(raw), model.classes.length));
}

/**
 * @param {Model[]} steps
 * @param {Matrix} points
 */
function nonNegativeAfter(steps, points) {
  const { rows, cols, data } = toMatrix(steps.reduce((X, step) => step.transform(X), points));
  return new Matrix(
    rows,
    cols,
    data.map((value) => Math.max(value, 0)),
  );
}

/**
 * The general route: every point goes through the model. A grid overhangs the data, so where the kernel needs
 * features of 0 or more, a point takes the value of the nearest that has them.
 * @param {Model[]} steps
 * @param {Grid} grid
 * @param {boolean} isRaw
 * @returns {Matrix} A row for each surface.
 */
function pointwiseSurfaces(steps, { plane, ranges, width, height }, isRaw) {
  const bounded = steps.findIndex((step) => traitsOf(step.params ?? {}).needsNonNegative);
  const model = new Pipeline(steps.slice(Math.max(bounded, 0)));
  const wanted = isRaw ? ["_raw"] : ["_classScores", "decisionFunction"];
  const method = wanted.find((name) => offers(model, name)) ?? "predict";
  const total = width * height;
  /** @type {Matrix | undefined} */
  let values;
  for (let first = 0; first < total; first += BATCH_POINTS) {
    const points = new Matrix(Math.min(BATCH_POINTS, total - first), plane.cols);
    compute("grid_points", plane, ranges, width, height, first, output(points));
    const batch = model._pass(
      method,
      bounded < 0 ? points : nonNegativeAfter(steps.slice(0, bounded), points),
    );
    values ??= new Matrix(total, batch.cols ?? 1);
    values.data.set(batch.data ?? batch, first * values.cols);
  }
  return transposed(/** @type {Matrix} */ (values));
}

/** @param {Model} model */
function checkDrawable(model) {
  if (typeof model?.fit !== "function") {
    throw invalidInput(`decisionSurface: the model is ${show(model)}. Give a fitted model.`);
  }
  if (model._role === "transformer") {
    throw new KernelscopeError(
      "not-supported",
      "decisionSurface was given a transformer. Give a model that predicts.",
    );
  }
  if (stepsOf(model)[0]._isPairwise) {
    throw new KernelscopeError(
      "not-supported",
      "decisionSurface: a precomputed kernel has no values for the grid's points. Give the kernel by name, or " +
        "as a function.",
    );
  }
}

/**
 * A fitted model's decision values (predictions, for a regressor) on a regular grid that includes both ends of
 * each range. Row 0 is the lowest y. With more than two classes there is a Matrix for each class. A fixed
 * threshold is subtracted, so that the boundary is always at zero.
 * @param {Model} model
 * @param {{ x: ArrayLike<number>, y: ArrayLike<number>, width?: number, height?: number, plane?: Plane | null }} options
 * @returns {Matrix | Matrix[]}
 */
export function decisionSurface(model, options) {
  const surfaces = surfacesOf(model, options, false);
  const level = levelOf(model);
  if (level !== 0 && surfaces instanceof Matrix) {
    const column = new Matrix(surfaces.data.length, 1, surfaces.data);
    compute("standardise", updated(column), Float64Array.of(level), null);
  }
  return surfaces;
}

/**
 * As `decisionSurface`, but no threshold is subtracted.
 * @param {Model} model
 * @param {Parameters<typeof decisionSurface>[1]} options
 * @param {boolean} isRaw Whether to give each machine's own values, which an SVM has for each pair of classes.
 * @returns {Matrix | Matrix[]}
 */
export function surfacesOf(model, options, isRaw) {
  checkDrawable(model);
  const { x = [], y = [], width, height, plane } = resolveOptions("decisionSurface", surfaceSchema, options);
  const mapped = throughAffineSteps(stepsOf(model), planeMatrix(plane, model.nFeaturesIn));
  const grid = { plane: mapped.plane, ranges: Float64Array.of(x[0], x[1], y[0], y[1]), width, height };
  const own = separableSurfaces(mapped.steps, grid, isRaw) ?? pointwiseSurfaces(mapped.steps, grid, isRaw);
  /** @type {Matrix} */
  const values = isRaw
    ? own
    : wrappersOf(model).reduce((now, wrapper) => wrapper._calibrated?.(now) ?? now, own);
  if (values.rows === 1) return new Matrix(height, width, inTargetUnits(model, values.data));
  return Array.from(
    { length: values.rows },
    (_, row) => new Matrix(height, width, rowOf(values, row).slice()),
  );
}
