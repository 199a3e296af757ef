// The benchmark's data. It comes from the library's seeded generators, so it is the same in every engine.
import { loadDataset, Matrix, makeMoons, RandomState, StandardScaler } from "../js/index.js";

/**
 * @typedef {object} DataSpec
 * @property {"wave" | "sectors" | "moons" | "breast-cancer" | "co2" | "none"} kind
 * @property {number} n
 * @property {number} d
 * @property {number} [classes]
 * @property {boolean} [scaled]
 *
 * @typedef {{ X: Matrix, y: Float64Array }} Data
 */

/** Fitted models are compared on this many training rows. */
export const CHECKED_ROWS = 200;
/** Large matrices are compared at every so many entries: a prime, to reach every position in a tile. */
export const CHECKED_STRIDE = 97;
export const FOLDS = 5;
export const SURFACE = { limits: /** @type {[number, number]} */ ([-2, 3]), size: 256 };

const FLIPPED_SHARE = 0.05;

/** @param {Matrix} X @param {number} count */
export const firstRows = ({ cols, data }, count) => new Matrix(count, cols, data.slice(0, count * cols));

/** @param {ArrayLike<number>} values */
export const sampled = (values) =>
  Array.from({ length: Math.ceil(values.length / CHECKED_STRIDE) }, (_, i) => values[i * CHECKED_STRIDE]);

/**
 * Standard normal features, with a target made from each row.
 * @param {DataSpec} spec
 * @param {(x: Float64Array, noise: number, chance: number) => number} target
 */
function normalRows({ n, d }, target) {
  const random = new RandomState(0);
  const X = new Matrix(n, d, random.normal(0, 1, n * d));
  const [noise, chance] = [random.normal(0, 1, n), random.randomSample(n)];
  return { X, y: noise.map((value, i) => target(X.data.subarray(i * d, (i + 1) * d), value, chance[i])) };
}

/** @type {(x: Float64Array) => number} */
const curved = (x) => x[0] * x[1] + Math.abs(x[2]) - 0.8 + x[3];

/** @param {DataSpec} spec @returns {Data} */
export function makeData(spec) {
  const { kind, n, classes = 2, scaled } = spec;
  if (kind === "wave") return normalRows(spec, (x, noise) => curved(x) + 0.1 * noise);
  if (kind === "sectors") {
    // The class is the largest of a curved score and the next features; some labels are then made wrong.
    return normalRows(spec, (x, _, chance) => {
      const scores = [curved(x), ...x.subarray(4, 3 + classes)];
      return (scores.indexOf(Math.max(...scores)) + Number(chance < FLIPPED_SHARE)) % classes;
    });
  }
  if (kind === "moons") {
    const { X, y } = makeMoons({ nSamples: n, noise: 0.3, randomState: 0 });
    return { X, y: Float64Array.from(y) };
  }
  if (kind === "co2") {
    const { X, y } = loadDataset("co2");
    return {
      X,
      y: new StandardScaler({ withStd: false }).fitTransform(new Matrix(n, 1, Float64Array.from(y, Number)))
        .data,
    };
  }
  const table = loadDataset("breast-cancer");
  const X = firstRows(table.X, n);
  const y = Float64Array.from({ length: n }, (_, i) => Number(table.y[i] === "M"));
  return { X: scaled ? new StandardScaler().fitTransform(X) : X, y };
}
