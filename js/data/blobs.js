import { updated } from "../core/compute.js";
import { counted, KernelscopeError } from "../core/errors.js";
import { isList, toMatrix } from "../core/input.js";
import { Matrix } from "../core/matrix.js";
import { toRandomState } from "../core/random-state.js";
import { integer, number, other, resolveOptions } from "../core/schema.js";
import {
  generate,
  LARGEST_SCALE,
  nFeaturesParam,
  nSamplesParam,
  seedParam,
  shuffled,
  shuffleParam,
} from "./sampling.js";

/** @import { Param, Params } from "../core/schema.js" */

/**
 * @param {unknown} value
 * @param {(entry: unknown) => boolean} accepts
 * @returns {value is ArrayLike<any>}
 */
const isListOf = (value, accepts) => isList(value) && value.length > 0 && Array.from(value).every(accepts);

/** @param {unknown} value */
const isCoordinate = (value) => typeof value === "number" && Math.abs(value) <= LARGEST_SCALE;

/**
 * A numeric parameter, which controls show as such, that also takes a list.
 * @template Entry
 * @param {Param<number>} param
 * @param {{ of: string, accepts: (entry: unknown) => boolean }} list
 * @returns {Param<number | ArrayLike<Entry>>}
 */
const orList = (param, list) => ({
  ...param,
  expected: `${param.expected}, or a list of ${list.of}`,
  accepts: (value) => param.accepts(value) || isListOf(value, list.accepts),
});

const spread = number({
  default: 1,
  min: 0,
  max: LARGEST_SCALE,
  slider: { min: 0.1, max: 5 },
  help: "The standard deviation of the blobs, or of each one.",
});

export const blobsSchema = {
  nSamples: nSamplesParam(100),
  nFeatures: nFeaturesParam,
  /** @type {Param<number | ArrayLike<ArrayLike<number>>>} */
  centers: orList(
    integer({
      default: 3,
      min: 1,
      max: 1e5,
      slider: { min: 2, max: 6 },
      help: "The number of blobs, or their centres, which then set the number of columns.",
    }),
    { of: "points", accepts: (point) => isListOf(point, isCoordinate) },
  ),
  /** @type {Param<number | ArrayLike<number>>} */
  clusterStd: orList(spread, { of: "such numbers", accepts: spread.accepts }),
  centerBox: other({
    default: /** @type {ArrayLike<number>} */ (Object.freeze([-10, 10])),
    advanced: true,
    help: "The range that random centres are drawn from.",
    expected: "two numbers, [low, high]",
    accepts: (value) => isListOf(value, isCoordinate) && value.length === 2 && value[0] <= value[1],
  }),
  shuffle: shuffleParam,
  randomState: seedParam,
};

/**
 * Normal clouds of points, one for each class.
 * @param {Partial<Params<typeof blobsSchema>>} [options]
 */
export function makeBlobs(options) {
  const { nSamples, nFeatures, centers, clusterStd, centerBox, shuffle, randomState } = resolveOptions(
    "makeBlobs",
    blobsSchema,
    options,
  );
  const centres =
    typeof centers === "number" ? new Matrix(centers, nFeatures) : toMatrix(centers, { name: "centers" });
  const spreads =
    typeof clusterStd === "number"
      ? new Float64Array(centres.rows).fill(clusterStd)
      : Float64Array.from(clusterStd);
  if (spreads.length !== centres.rows) {
    throw new KernelscopeError(
      "invalid-option",
      `makeBlobs: clusterStd has ${counted(spreads.length, "value")} for ${counted(centres.rows, "blob")}. Give one number, or one for each.`,
    );
  }
  const random = toRandomState(randomState);
  if (typeof centers === "number")
    centres.data.set(random.uniform(centerBox[0], centerBox[1], centres.data.length));
  const sample = generate(
    "make_blobs",
    { rows: nSamples, cols: centres.cols },
    updated(random._words),
    centres,
    spreads,
  );
  return shuffle ? shuffled(sample, random) : sample;
}
