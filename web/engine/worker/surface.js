// A model's values over a plot, as shades and lines. Places are shares of the grid, from 0 to 1.

import { contours } from "d3-contour";
import {
  isAffine,
  isCalibrated,
  lastStep,
  splitAtExpansion,
  surfacesOf,
  traitsOf,
} from "../../../js/inspect/index.js";
import { SHADES } from "../../shared/marks.js";
import { clamp } from "../../shared/numbers.js";

/**
 * @import { Matrix, Pipeline } from "../../../js/inspect/index.js"
 * @import { Projection, Range } from "./projection.js"
 * @typedef {{ x: Range, y: Range, side: number, values: Float64Array[] }} Grid `values` has one entry for each surface.
 */

const SIDE = { most: 144, least: 40 };
/** About 20 ms of multiply-adds. */
const BUDGET = 8e7;
/** Over all the surfaces. An SVM has one for each pair of classes, so thousands for a hundred classes. */
const MOST_VALUES = 1e6;
/** The grid overhangs the axes by this share, which hides where a contour closes along its edge. */
const OVERHANG = 0.02;
/** The values of a plane seem to grow by up to the cube root of 2 a cell. This is just above its logarithm. */
const STEEP = 0.24;

/**
 * As fine a grid as can follow a slider. A kernel that factors costs one matrix product; the rest cost a prediction a point.
 * @param {Pipeline} model
 */
function sideFor(model) {
  const { before, expansion } = splitAtExpansion([...model.steps]);
  const isPlanar = before.every(isAffine);
  const terms = expansion?.weights.cols ?? 1000;
  // A Gaussian process's probability needs a triangular solve at each point, for each output.
  const solves = lastStep(model).latentMeanAndVariance ? Number(expansion?.weights.rows) : 0;
  const most = Math.round(
    clamp(Math.sqrt(MOST_VALUES / (expansion?.weights.rows ?? 1)), SIDE.least, SIDE.most),
  );
  if (isPlanar && !solves && traitsOf(expansion?.kernel ?? {}).factorsOnGrid) return most;
  const cost =
    (solves * terms * terms) / 2 +
    terms * (isPlanar && !expansion?.centers ? 2 : 12 + (expansion?.centers?.cols ?? model.nFeaturesIn));
  return Math.round(clamp(Math.sqrt(BUDGET / cost), SIDE.least, most));
}

/** @param {{ x: Range, y: Range }} frame */
export function overhanging(frame) {
  const [x, y] = [frame.x, frame.y].map(
    ([low, high]) => /** @type {Range} */ ([low - OVERHANG * (high - low), high + OVERHANG * (high - low)]),
  );
  return { x, y };
}

/**
 * @param {Pipeline} model
 * @param {Projection["plane"]} plane
 * @param {{ x: Range, y: Range }} frame
 * @returns {Grid}
 */
export function gridOf(model, plane, frame) {
  const { x, y } = overhanging(frame);
  const side = sideFor(model);
  const { support, classes } = lastStep(model);
  const isVote = Boolean(support && classes?.length > 2) && !isCalibrated(model);
  const surfaces = /** @type {Matrix[]} */ (
    [surfacesOf(model, { x, y, width: side, height: side, plane }, isVote)].flat()
  );
  const values = surfaces.map(({ data }) => data);
  return { x, y, side, values: isVote ? leadsOf(values, classes.length) : values };
}

/**
 * Where a row of values passes zero. Far from the data an RBF model's values fall by orders of magnitude a cell, and
 * a straight line between two of them would cross next to the smaller, making a staircase. So that fall, as the two
 * outer neighbours show it, is divided out first.
 * @param {number} estimate Between two values of opposite sign.
 * @param {(at: number) => number} valueAt
 */
function crossing(estimate, valueAt) {
  const at = Math.floor(estimate);
  const [before, first, second, after] = [-1, 0, 1, 2].map((offset) => valueAt(at + offset));
  const growth = Math.cbrt(-after / before);
  const isSteep = growth > 0 && Math.abs(Math.log(growth)) > STEEP && growth < Infinity;
  return isSteep ? at + first / (first - second / growth) : estimate;
}

/**
 * @param {Float64Array} values
 * @param {number} side
 * @param {number} level
 * @returns {Float32Array[]} Closed lines, as x and y in turn.
 */
export const isoLines = (values, side, level) =>
  contours()
    .size([side, side])
    .contour(/** @type {any} */ (values), level)
    .coordinates.flat()
    .map((ring) => {
      const line = new Float32Array(2 * ring.length);
      for (let i = 0; i < line.length; i++) {
        const [along, across] = [ring[i >> 1][i & 1] - 0.5, ring[i >> 1][1 - (i & 1)] - 0.5];
        const [step, start] = i & 1 ? [side, across] : [1, across * side];
        const isInner = along % 1 !== 0 && along > 1 && along < side - 2;
        const place = isInner ? crossing(along, (at) => values[start + at * step] - level) : along;
        line[i] = place / (side - 1);
      }
      return line;
    });

/**
 * Rises as t at first, and never reaches 1.
 * @param {number} t
 */
const softened = (t) => Math.min(SHADES - 1, (SHADES * t) / Math.sqrt(1 + t * t)) | 0;

/**
 * One surface, in the first colour below a level and the second above it. A shade is colour * SHADES + strength.
 * @param {Float64Array} values
 * @param {number} level
 * @param {number} unit
 * @param {boolean} isLinear Whether the strength is full at one unit, to match a legend's ramp.
 */
export function signedShades(values, level, unit, isLinear) {
  const shades = new Uint16Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const t = Math.abs(values[i] - level) / unit;
    shades[i] =
      (values[i] > level ? SHADES : 0) + (isLinear ? Math.min(SHADES - 1, SHADES * t) : softened(t));
  }
  return shades;
}

/** Lines round more classes than this take too long, and the colours alone show the regions. */
const MOST_OUTLINED = 12;

/**
 * An SVM's votes jump at a border, whose line would then climb the grid in steps. So the class that it predicts gets
 * the margin of the closest duel that could unseat it, which falls smoothly to zero there, and the others get zero.
 * @param {Float64Array[]} duels For the pairs 0-1, 0-2, ..., 1-2, ...: positive for the first of the two.
 * @param {number} classCount
 */
function leadsOf(duels, classCount) {
  const leads = Array.from({ length: classCount }, () => new Float64Array(duels[0].length));
  const votes = new Int32Array(classCount);
  const [closestWin, closestLoss] = [0, 1].map(() => new Float64Array(classCount));
  for (let i = 0; i < duels[0].length; i++) {
    votes.fill(0);
    closestWin.fill(Infinity);
    closestLoss.fill(Infinity);
    for (let first = 0, pair = 0; first < classCount; first++) {
      for (let second = first + 1; second < classCount; second++) {
        const value = duels[pair++][i];
        const winner = value > 0 ? first : second;
        const loser = first + second - winner;
        votes[winner]++;
        closestWin[winner] = Math.min(closestWin[winner], Math.abs(value));
        closestLoss[loser] = Math.min(closestLoss[loser], Math.abs(value));
      }
    }
    let best = 0;
    for (let c = 1; c < classCount; c++) if (votes[c] > votes[best]) best = c;
    // An unbeaten class can fall only by its own pairs; any other also by one more vote for another.
    const isUnbeaten = votes[best] === classCount - 1;
    closestLoss[best] = Infinity;
    leads[best][i] = (isUnbeaten ? closestWin[best] : Math.min(...closestLoss)) || Number.EPSILON;
  }
  return leads;
}

/**
 * A surface for each class, shaded by the winner's lead.
 * @param {Grid} grid
 * @param {number[]} codes Each surface's colour.
 * @param {number} unit
 */
export function classRegions({ values, side }, codes, unit) {
  const shades = new Uint16Array(side * side);
  const [best, second] = [0, 1].map(() => new Float64Array(shades.length).fill(-Infinity));
  for (const [c, surface] of values.entries()) {
    for (let i = 0; i < shades.length; i++) {
      second[i] = Math.max(second[i], Math.min(best[i], surface[i]));
      if (surface[i] <= best[i]) continue;
      best[i] = surface[i];
      shades[i] = codes[c] * SHADES;
    }
  }
  for (let i = 0; i < shades.length; i++) shades[i] += softened((best[i] - second[i]) / unit);
  const lead = (/** @type {Float64Array} */ surface) =>
    surface.map((value, i) => value - (value === best[i] ? second[i] : best[i]));
  // The last region's border is already that of the others.
  const outlined = values.length > MOST_OUTLINED ? [] : values.slice(0, -1);
  return { shades, lines: outlined.flatMap((surface) => isoLines(lead(surface), side, 0)) };
}
