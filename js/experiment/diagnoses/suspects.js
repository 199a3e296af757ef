// Settings that look wrong for the data. A suspect is named only if its cure helps in a trial.
import { show } from "../../core/errors.js";
import { rowOf, takeRows, transposed } from "../../core/matrix.js";
import { readable, SCALE_FEATURES } from "../../core/remedies.js";
import { splitAtExpansion } from "../../estimators/compose/unpack.js";
import { gram, resolveGamma, traitsOf } from "../../estimators/kernels/index.js";
import { tagsOf } from "../format/steps.js";
import { movesOf, rounded, widthOf } from "./moves.js";
import { sampleOf } from "./trial.js";
import { momentsOf } from "./yardstick.js";

/**
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Kernel } from "../../estimators/kernels/traits.js"
 * @import { Examination } from "./examination.js"
 * @typedef {{ code: string, problem: string, values: Record<string, unknown>, cures: Remedy[] }} Suspect `cures` are
 *   alternatives.
 */

/** Spreads this many times apart are on different scales. */
const OTHER_SCALE = 5;
/** That of a category's column of 0s and 1s, at most. */
const CATEGORY_SPREAD = 0.5;
const SPREAD_ROWS = 1000;
/** This many rows are compared with the rest, so the work grows only with the rows and not with their square. */
const PROBES = 25;
const MOST_CELLS = 2_000_000;
/** A row whose nearest neighbour is less similar than the first stands alone. Above the second, rows look alike. */
const [ALONE, ALIKE] = [0.1, 0.95];

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * @param {Examination} examination
 * @returns {Suspect | null}
 */
function unscaledFeatures({ experiment: { steps }, dataset, train }) {
  if (steps.some((step) => tagsOf(step).scales || (step.kernel && traitsOf(step).needsNonNegative)))
    return null;
  const values = transposed(sampleOf(train, SPREAD_ROWS).X);
  /** @param {number} column */
  const spreadOf = (column) => {
    const known = rowOf(values, column).filter((value) => !Number.isNaN(value));
    return known.some((value) => value !== known[0]) ? momentsOf(known).spread : 0;
  };
  const columns = dataset.encoding.features
    .map(({ name, kind }, j) => ({ name, kind, spread: kind === "number" ? spreadOf(j) : CATEGORY_SPREAD }))
    .filter(({ spread }) => spread > 0)
    .sort((a, b) => a.spread - b.spread);
  if (columns.length === 0) return null;
  const [narrowest, widest] = [columns[0], columns[columns.length - 1]];
  const areApart = widest.spread >= OTHER_SCALE * narrowest.spread;
  if (!areApart && widest.spread < OTHER_SCALE && widest.spread > 1 / OTHER_SCALE) return null;
  const [wide, narrow] = [widest, narrowest].map(({ name, kind, spread }) =>
    kind === "number"
      ? `${show(name)} has a standard deviation of ${readable(spread)}`
      : `${show(name)} is coded as 0 or 1`,
  );
  return {
    code: "unscaled-features",
    problem: areApart
      ? `The features are on different scales: ${wide}, while ${narrow}.`
      : `The features are far from the scale near 1 that the model's settings suit: ${wide}.`,
    values: { widest, narrowest },
    cures: [SCALE_FEATURES],
  };
}

/**
 * @param {Examination} examination
 * @returns {Suspect | null}
 */
function unscaledTarget({ dataset, train, lastStep }) {
  // A linear model with an intercept and a quadratic penalty, or none, is the same in any units.
  const isIndifferent = lastStep.fitIntercept && !lastStep.l1Ratio;
  if (dataset.classes || lastStep.targetTransform || lastStep.normalizeY || isIndifferent) return null;
  const { mean, spread } = momentsOf(/** @type {Float64Array} */ (train.y));
  if (Math.abs(mean) < spread && spread < 2 && spread > 0.5) return null;
  return {
    code: "unscaled-target",
    problem:
      `The target has a mean of ${readable(mean)} and a standard deviation of ${readable(spread)}, but this model's ` +
      "settings suit values near 0 that vary by about 1.",
    values: { mean, spread },
    cures: [{ action: "scale-target" }],
  };
}

/**
 * How similar a typical row is to its nearest neighbour, and to a typical row. Copies of it do not count.
 * @param {Kernel} kernel
 * @param {Matrix} X In a random order.
 */
function similarities(kernel, X) {
  const probes = Int32Array.from({ length: Math.min(PROBES, X.rows) }, (_, row) => row);
  const K = gram(kernel, takeRows(X, probes), X);
  const rows = Array.from(probes, (probe) => {
    const own = rowOf(X, probe);
    /** @param {number} row */
    const isCopy = (row) => rowOf(X, row).every((value, column) => value === own[column]);
    return rowOf(K, probe).filter((value, row) => value < ALIKE || !isCopy(row));
  });
  return {
    nearest: median(rows.map((row) => row.reduce((most, value) => Math.max(most, value), 0))),
    typical: median(rows.flatMap((row) => [...row.subarray(0, PROBES)])),
  };
}

/**
 * @param {Examination} examination
 * @returns {Suspect | null}
 */
function kernelWidth({ experiment: { steps }, model, train }) {
  const width = widthOf(steps);
  if (!width) return null;
  const { step, index, param } = width;
  const before = model.steps.slice(0, index - steps.length);
  const sample = sampleOf(train, Math.ceil(MOST_CELLS / Math.max(100, train.X.cols)));
  const X = before.reduce((rows, one) => one.transform(rows), sample.X);
  const kernel = /** @type {Kernel} */ (
    (index === steps.length - 1 && splitAtExpansion([...model.steps]).expansion?.kernel) || {
      kernel: "rbf",
      ...step,
      gamma: resolveGamma(/** @type {any} */ ({ kernel: "rbf", ...step }), X),
    }
  );
  const { nearest, typical } = similarities(kernel, X);
  const isNarrow = nearest < ALONE;
  if (!isNarrow && !(typical > ALIKE)) return null;

  const usual = resolveGamma({ kernel: "rbf", gamma: "scale" }, X);
  const gammas = [1, 0.1, 10]
    .map((factor) => factor * usual)
    .filter((one) => one < kernel.gamma === isNarrow);
  const isGamma = param === "gamma";
  const value = isGamma ? kernel.gamma : Number(step[param]);
  const setting = `A ${isGamma ? "gamma" : "length scale"} of ${readable(value)} is so ${isNarrow === isGamma ? "large" : "small"}`;
  const tried = gammas.map((gamma) => rounded(isGamma ? gamma : Math.sqrt(0.5 / gamma)));
  return {
    code: isNarrow ? "kernel-too-narrow" : "kernel-too-wide",
    problem: isNarrow
      ? `${setting} that the Gram matrix is nearly the identity: a typical row's similarity to its nearest neighbour is ${nearest < 0.001 ? "under 0.001" : readable(nearest)}.`
      : `${setting} that the Gram matrix is nearly constant: two typical rows have a similarity of ${typical > 0.999 ? "over 0.999" : readable(typical)}.`,
    values: { param, value, similarity: isNarrow ? nearest : typical },
    cures: movesOf(param, value, tried),
  };
}

/**
 * In the order in which to cure them, since the right width depends on the scale.
 * @param {Examination} examination
 */
export function suspectsIn(examination) {
  const [features, target, width] = [unscaledFeatures, unscaledTarget, kernelWidth].map((find) =>
    find(examination),
  );
  /** @type {Suspect | null} */
  const both = features &&
    target && {
      code: target.code,
      problem: `${target.problem} ${features.problem}`,
      values: { ...target.values, ...features.values },
      cures: [{ action: "scale-features-and-target" }],
    };
  return [features, target, both, width].flatMap((suspect) => (suspect?.cures.length ? suspect : []));
}
