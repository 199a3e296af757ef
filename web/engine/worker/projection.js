// Where rows are drawn: their own two features, any two chosen ones, or the first two principal components.
import {
  columnSteps,
  KernelscopeError,
  leakingCount,
  Matrix,
  namesAfter,
  PCA,
  Pipeline,
  RandomState,
  rowOf,
  StandardScaler,
  show,
  suggest,
  tagsOf,
  takeColumns,
  takeRows,
} from "../../../js/inspect/index.js";
import { formatPercent } from "../../shared/format.js";
import { derived } from "./cache.js";

/**
 * @import { Dataset, Model } from "../../../js/inspect/index.js"
 * @import { Run } from "./run.js"
 *
 * @typedef {object} Space The rows that are drawn, with gaps filled and categories as columns of their own.
 * @property {Int32Array} rows Their numbers in the dataset.
 * @property {Matrix} X
 * @property {string[]} names
 *
 * @typedef {object} Projection
 * @property {Float64Array} xs
 * @property {Float64Array} ys
 * @property {[string, string]} titles
 * @property {{ origin: Float64Array, xAxis: Float64Array, yAxis: Float64Array } | null} plane Null if nothing is left out.
 * @property {boolean} isPca
 *
 * @typedef {[number, number]} Range
 */

export const MOST_POINTS = 2000;
/** No seed that a person would type. Under the split's own, the sample would be the test rows, which are not drawn. */
const SAMPLE_SEED = 0x9e3779b9;

/**
 * @param {Dataset} dataset
 * @returns {Int32Array} Every row, or a sample that never changes.
 */
export const drawnRows = (dataset) =>
  derived(dataset, "drawn", () =>
    Int32Array.from(new RandomState(SAMPLE_SEED).permutation(dataset.X.rows).slice(0, MOST_POINTS)).sort(),
  );

/**
 * @param {Dataset} dataset
 * @param {readonly Model[]} steps Fitted.
 * @returns {Space}
 */
function spaceAfter(dataset, steps) {
  const rows = drawnRows(dataset);
  const X = takeRows(dataset.X, rows);
  const names = dataset.encoding.features.map(({ name }) => name);
  if (steps.length === 0) return { rows, X, names };
  const preparation = new Pipeline(steps);
  return { rows, X: preparation.transform(X), names: featureNames(dataset, steps) };
}

/**
 * What the columns are called after some fitted steps.
 * @param {Dataset} dataset
 * @param {readonly Model[]} steps
 * @returns {string[]}
 */
export function featureNames({ encoding: { features } }, steps) {
  const names = features.map(({ name }) => name);
  /** The encoder knows a level only by its code. */
  const spelt = new Map(
    features.flatMap((feature) =>
      "levels" in feature
        ? feature.levels.map((level, code) => [`${feature.name}_${code}`, `${feature.name} = ${level}`])
        : [],
    ),
  );
  return steps.reduce((/** @type {string[]} */ current, step) => {
    const next = namesAfter(step, current);
    return next.map((name) => (names.includes(name) ? name : (spelt.get(name) ?? name)));
  }, names);
}

/**
 * The rows as a chart with no model sees them.
 * @param {Dataset} dataset
 */
export const dataSpace = (dataset) =>
  derived(dataset, "space", () =>
    spaceAfter(
      dataset,
      columnSteps([{ type: "PCA" }], dataset).map((step) => /** @type {Model} */ (step.fit(dataset.X))),
    ),
  );

/**
 * The rows as the model's own preparation leaves them, and the rest of the model, which takes any point among them.
 * @param {Run} run
 */
export function modelSpace({ model, experiment: { steps }, dataset, allParts }) {
  const imputes = Boolean(tagsOf(steps[0]).imputes);
  const lead = model.steps.length - steps.length + Number(imputes);
  const key = JSON.stringify(["space", imputes && steps[0], leakingCount(steps) > 0]);
  return {
    space:
      lead === 0
        ? dataSpace(dataset)
        : derived(allParts, key, () => spaceAfter(dataset, model.steps.slice(0, lead))),
    rest: new Pipeline(model.steps.slice(lead)),
  };
}

/**
 * Two features, with the others held at their means.
 * @param {Space} space
 * @param {unknown} features Two names.
 * @returns {Projection}
 */
function onFeatures({ X, names }, features) {
  const columns = (Array.isArray(features) ? features : []).map((name) => {
    if (names.includes(name)) return names.indexOf(name);
    throw new KernelscopeError(
      "invalid-option",
      `There is no feature ${show(name)}. ${suggest(String(name), names)}`,
    );
  });
  if (columns.length !== 2 || columns[0] === columns[1]) {
    throw new KernelscopeError("invalid-option", "A chart's features must be a list of two different names.");
  }
  const [xs, ys] = columns.map((j) => takeColumns(X, [j]).data);
  const origin = new StandardScaler().fit(X).mean.map((mean, j) => (columns.includes(j) ? 0 : mean));
  const [xAxis, yAxis] = columns.map((column) => origin.map((_, j) => Number(j === column)));
  const isWhole = X.cols === 2 && columns[0] === 0;
  return {
    xs,
    ys,
    titles: [names[columns[0]], names[columns[1]]],
    plane: isWhole ? null : { origin, xAxis, yAxis },
    isPca: false,
  };
}

/**
 * @param {Space} space
 * @param {boolean} scaled
 * @returns {Projection}
 */
function onComponents({ X }, scaled) {
  const pca = new PCA({ nComponents: 2 });
  const steps = new Pipeline(scaled ? [new StandardScaler(), pca] : [pca]);
  const scores = steps.fitTransform(X);
  const corners = steps.inverseTransform(new Matrix(3, 2, [0, 0, 1, 0, 0, 1]));
  const origin = rowOf(corners, 0);
  const [xAxis, yAxis] = [1, 2].map((row) => rowOf(corners, row).map((value, j) => value - origin[j]));
  const title = (/** @type {number} */ k) =>
    `PC${k + 1} (${formatPercent(pca.explainedVarianceRatio[k])} of the variance)`;
  const [xs, ys] = [0, 1].map((k) => takeColumns(scores, [k]).data);
  return { xs, ys, titles: [title(0), title(1)], plane: { origin, xAxis, yAxis }, isPca: true };
}

/**
 * @param {Space} space
 * @param {{ features?: unknown, scaled?: boolean }} options
 */
export const project = (space, { features, scaled = true }) =>
  derived(space, JSON.stringify([features, scaled]), () => {
    if (space.X.cols < 2) {
      throw new KernelscopeError("not-supported", "With one feature there is no plane to draw.");
    }
    return features || space.X.cols === 2
      ? onFeatures(space, features ?? space.names)
      : onComponents(space, scaled);
  });

/**
 * Whether the components are those of scaled features: as a chart says, or else as the model sees them.
 * @param {Run} run
 * @param {{ scaled?: boolean }} options
 * @returns {boolean}
 */
export const isScaled = ({ experiment: { steps } }, { scaled }) =>
  scaled ?? steps.some((step) => tagsOf(step).scales);

/**
 * The range of some values, with room for their markers.
 * @param {Iterable<number>} values
 * @param {number} [margin] A share of the range.
 * @returns {Range}
 */
export function rangeOf(values, margin = 0.06) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const room = margin * (high - low) || (high === low ? Math.max(1, Math.abs(low) / 100) : 0);
  return [low - room, high + room];
}

/**
 * @typedef {object} Plane How a chart wants the rows laid on a plane.
 * @property {string[]} [features]
 * @property {boolean} [scaled]
 * @property {number} [aspect] The plot's width over its height.
 * @property {{ x?: Range, y?: Range }} [ranges]
 */

/** Features whose ranges differ by more than this are not in the same units, so equal scales would mean nothing. */
const COMPARABLE = 3;

/**
 * The axes' ranges, widened so that a unit is as long on one as on the other.
 * @param {Projection} projection
 * @param {Plane} options
 * @returns {{ x: Range, y: Range }}
 */
export function frameOf({ xs, ys, isPca }, { aspect = 1, ranges }) {
  const { x = rangeOf(xs), y = rangeOf(ys) } = ranges ?? {};
  const [width, height] = [x[1] - x[0], y[1] - y[0]];
  if (!isPca && Math.max(width / height, height / width) > COMPARABLE) return { x, y };
  /** @type {(range: Range, length: number) => Range} */
  const widened = ([low, high], length) => [(low + high - length) / 2, (low + high + length) / 2];
  return { x: widened(x, Math.max(width, height * aspect)), y: widened(y, Math.max(height, width / aspect)) };
}
