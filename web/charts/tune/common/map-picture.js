// Paints a search's candidates on their plane: cells for a grid, dots for random draws, and the marks on them.

import { inkOn } from "../../../drawing/heat-map.js";
import { drawMarkers } from "../../../drawing/markers.js";
import { writeWithHalo } from "../../../drawing/strokes.js";
import { Standing } from "../../../engine/tuning.js";
import { Mark } from "../../../shared/marks.js";
import { cellText } from "./cells.js";
import { colourScale, GOLD } from "./score-scale.js";

/**
 * @import { CanvasChart } from "../../../drawing/canvas-chart.js"
 * @import { Marker } from "../../../drawing/markers.js"
 * @import { Theme } from "../../../drawing/theme.js"
 * @import { Found } from "../../../engine/tuning.js"
 * @typedef {{ left: number, top: number, width: number, height: number }} Box
 */

export const DOT = 18;
const DIAMOND = 3;
const STRIPE_GAP = 6;
/** More marks of one kind would hide the map. */
const MOST_MARKED = 120;

/** @type {(found: Found, standing: number) => number} */
export const countOf = ({ standings }, standing) => standings.filter((own) => own === standing).length;

/** @type {(found: Found, standing: number) => boolean} */
export const isMarked = (found, standing) => countOf(found, standing) <= MOST_MARKED;

/**
 * @param {number} standing
 * @returns {Marker}
 */
export function markerOf(standing) {
  if (standing === Standing.near) return { colour: GOLD, radius: 2 };
  return {
    code: DIAMOND,
    colour: GOLD,
    radius: 4.5,
    marks: standing === Standing.best ? Mark.validation : 0,
  };
}

/** The mark of an earlier winner. @param {Theme} theme */
export const ghostOf = (theme) => ({ code: DIAMOND, colour: theme.text, radius: 3.5, marks: Mark.wrong });

/**
 * The mark of a doubtful score: stripes over the current path, which lies within the box.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {string} colour
 */
export function hatch(context, { left, top, width, height }, colour) {
  const stripes = new Path2D();
  for (let x = left - height; x < left + width; x += STRIPE_GAP) {
    stripes.moveTo(x, top + height);
    stripes.lineTo(x + height, top);
  }
  context.save();
  context.clip();
  Object.assign(context, { strokeStyle: colour, lineWidth: 1, globalAlpha: 0.45 }).stroke(stripes);
  context.restore();
}

/**
 * The size of a cell in pixels; null where there are dots.
 * @param {Found} found
 * @param {{ width: number, height: number }} area
 */
export function cellSize({ axes }, { width, height }) {
  const [across, up] = [0, 1].map((a) => (axes[a] ? axes[a].values?.length : 1));
  return across && up && axes.length !== 1
    ? { width: width / across, height: height / up, across, up }
    : null;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {CanvasChart} chart
 * @param {import("./cells.js").Layout} layout
 * @param {{ inUse?: number, pointed?: number, earlier: number[] }} candidates `earlier` won on other folds.
 */
export function drawMap(
  context,
  { theme, pixels },
  { found, searches, cells, cellOf },
  { inUse, pointed, earlier },
) {
  const { means, standings, doubts, verdict } = found;
  const grid = cellSize(found, pixels.area);
  const { width, height } = grid ?? { width: DOT, height: DOT };
  const gap = Math.min(width, height) > 12 ? 2 : 0;
  /** @type {(x: number, y: number, inset?: number) => Box} */
  const trace = (x, y, inset = gap / 2) => {
    const [left, top] = [pixels.x(x) - width / 2 + inset, pixels.y(y) - height / 2 + inset];
    context.beginPath();
    context.roundRect(left, top, width - 2 * inset, height - 2 * inset, grid ? gap : DOT);
    return { left, top, width, height };
  };
  context.fillStyle = theme.panel;
  for (let i = 0; grid && i < grid.across * grid.up && gap > 0; i++) {
    trace(i % grid.across, Math.floor(i / grid.across));
    context.fill();
  }

  const { colourOf } = colourScale(theme, searches);
  const size = Math.min(13, Math.floor(Math.min(width / 2.9, height / 2)));
  Object.assign(context, { font: `${size}px ${theme.font}`, textAlign: "center", textBaseline: "middle" });
  for (const { candidate, x, y } of cells.toReversed()) {
    const score = means[candidate];
    const colour = Number.isNaN(score) ? theme.background : colourOf(score);
    context.fillStyle = colour;
    const box = trace(x, y);
    context.fill();
    if (!grid) Object.assign(context, { strokeStyle: theme.edge, lineWidth: 1 }).stroke();
    if (doubts.has(candidate)) hatch(context, box, inkOn(colour));
    if (size < 9 && !Number.isNaN(score)) continue;
    const label = /** @type {const} */ ([
      cellText(score, found.means[found.order[0]]),
      pixels.x(x),
      pixels.y(y) + 2,
      width - 6,
    ]);
    context.fillStyle = inkOn(colour);
    if (doubts.has(candidate)) writeWithHalo(context, colour, ...label);
    else context.fillText(...label);
  }

  /** @type {(candidate: number | undefined, colour: string, thickness: number) => void} */
  const outline = (candidate, colour, thickness) => {
    if (candidate === undefined) return;
    const { x, y } = cellOf(candidate);
    trace(x, y, grid ? 0 : -1);
    Object.assign(context, { strokeStyle: colour, lineWidth: thickness }).stroke();
  };
  outline(verdict?.chosen, GOLD, 3.5);
  outline(inUse, theme.text, 1.5);
  outline(pointed, theme.text, 2.5);

  // Where there is a number, the marks keep to the corners above it.
  const [aside, above] = size < 9 ? [0, 0] : [width, height].map((side) => side / 2 - size / 2);
  /** @type {(candidate: number, marker: Marker, side: number) => Marker & { x: number, y: number }} */
  const mark = (candidate, marker, side) => {
    const { x, y } = cellOf(candidate);
    const isOnPale = marker.colour === GOLD && !theme.dark && inkOn(colourOf(means[candidate])) !== "#fff";
    return {
      ...marker,
      ...(isOnPale && { marks: Mark.validation }),
      radius: Number(marker.radius) * (size < 13 ? 0.8 : 1),
      x: pixels.x(x) + side * aside,
      y: pixels.y(y) - above,
    };
  };
  /** @type {number[]} */
  const marked = Object.values(Standing).filter((standing) => isMarked(found, standing));
  const marks = [
    ...cells
      .toReversed()
      .flatMap(({ candidate }) =>
        marked.includes(standings[candidate]) ? mark(candidate, markerOf(standings[candidate]), 1) : [],
      ),
    ...earlier
      .filter((winner) => verdict && (aside > 0 || winner !== verdict.best))
      .map((winner) => mark(winner, ghostOf(theme), -1)),
  ];
  drawMarkers(context, theme, marks.length, (i) => marks[i]);
}
