// A model's values over a plot, as shades and lines. Places are shares of the grid, from 0 to 1.
import { contours } from "d3-contour";
import { decisionSurface, splitAtExpansion } from "../../js/estimators/surface.js";
import { SHADES } from "../runtime/marks.js";

/**
 * @import { Matrix } from "../../js/core/matrix.js"
 * @import { Pipeline } from "../../js/estimators/index.js"
 * @import { Projection, Range } from "./projection.js"
 * @typedef {{ x: Range, y: Range, side: number, values: Float64Array[] }} Grid `values` has one entry for each surface.
 */

const SIDE = { most: 144, least: 40 };
/** About 20 ms of multiply-adds. */
const BUDGET = 8e7;
/** The grid overhangs the axes by this share, which hides where a contour closes along its edge. */
const OVERHANG = 0.02;

/**
 * As fine a grid as can follow a slider. RBF on a plane costs one matrix product; the rest cost a prediction a point.
 * @param {Pipeline} model
 */
function sideFor(model) {
  const { before, expansion } = splitAtExpansion([...model.steps]);
  const isPlanar = before.every((step) => step._mapDirections);
  if (isPlanar && expansion?.kernel?.kernel === "rbf") return SIDE.most;
  const terms = expansion?.weights.cols ?? 1000;
  const cost =
    terms * (isPlanar && !expansion?.centers ? 2 : 12 + (expansion?.centers?.cols ?? model.nFeaturesIn));
  return Math.round(Math.max(SIDE.least, Math.min(SIDE.most, Math.sqrt(BUDGET / cost))));
}

/**
 * @param {Pipeline} model
 * @param {Projection["plane"]} plane
 * @param {{ x: Range, y: Range }} frame
 * @returns {Grid}
 */
export function gridOf(model, plane, frame) {
  const [x, y] = [frame.x, frame.y].map(
    ([low, high]) => /** @type {Range} */ ([low - OVERHANG * (high - low), high + OVERHANG * (high - low)]),
  );
  const side = sideFor(model);
  const surfaces = /** @type {Matrix[]} */ (
    [decisionSurface(model, { x, y, width: side, height: side, plane })].flat()
  );
  return { x, y, side, values: surfaces.map(({ data }) => data) };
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
      for (let i = 0; i < line.length; i++) line[i] = (ring[i >> 1][i & 1] - 0.5) / (side - 1);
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
 * Averages each inner value with its neighbours, across and then up.
 * @param {Float64Array} values
 * @param {number} side
 */
const blurred = (values, side) =>
  [1, side].reduce(
    (grid, step) =>
      grid.map((value, i) => {
        const place = Math.floor(i / step) % side;
        return place > 0 && place < side - 1 ? (grid[i - step] + value + grid[i + step]) / 3 : value;
      }),
    values,
  );

/**
 * A surface for each class, shaded by the winner's lead.
 * @param {Grid} grid
 * @param {number[]} codes Each surface's colour.
 * @param {number} unit
 * @param {boolean} areVotes Votes jump at a border, so that its line would climb the grid in steps.
 */
export function classRegions({ values, side }, codes, unit, areVotes) {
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
  const leads = outlined.map((surface) => (areVotes ? blurred(lead(surface), side) : lead(surface)));
  return { shades, lines: leads.flatMap((surface) => isoLines(surface, side, 0)) };
}
