// Draws each candidate as a line through several columns.
import { circle } from "../../../drawing/strokes.js";
import { faded } from "../../../drawing/theme.js";
import { thinned } from "../../../engine/tuning.js";
import { GOLD } from "./score-scale.js";

/**
 * @import { CandidateChart } from "./candidate-chart.js"
 * @import { Found } from "../../../engine/tuning.js"
 * @typedef {{ x: number, y: number }} Point In the axes' units.
 */

/** More would hide each other, and slow the pointer. */
const MOST_LINES = 600;

/**
 * The candidates that get a line, the best first.
 * @param {CandidateChart} chart
 * @param {Found} found
 */
export const withLines = ({ pointing }, { order }) =>
  thinned(
    [...order].filter((candidate) => pointing.keeps(candidate)),
    MOST_LINES,
  );

/**
 * How far a place is from a line, in pixels.
 * @param {CandidateChart} chart
 * @param {Point[]} points
 * @param {Point} at
 */
export function distanceToLine(chart, points, at) {
  const next = points.findIndex(({ x }) => x >= at.x);
  if (next <= 0)
    return points.length > 0 ? chart.distance(points[next < 0 ? points.length - 1 : 0], at) : Infinity;
  const [from, to] = [points[next - 1], points[next]];
  const y = from.y + ((to.y - from.y) * (at.x - from.x)) / (to.x - from.x);
  return chart.distance({ x: at.x, y }, at);
}

/**
 * The worst go underneath. The winner is gold, and the one that is pointed at stands out.
 * @param {CanvasRenderingContext2D} context
 * @param {CandidateChart} chart
 * @param {Found} found
 * @param {{ pointsOf: (candidate: number) => Point[], colourOf: (candidate: number) => string, dot?: number }} look
 */
export function drawLines(context, chart, found, { pointsOf, colourOf, dot = 0 }) {
  const { theme, pixels, pointing } = chart;
  /** @type {(candidate: number | undefined, colour: string, lineWidth: number) => void} */
  function draw(candidate, colour, lineWidth) {
    if (candidate === undefined) return;
    const points = pointsOf(candidate).map(({ x, y }) => [pixels.x(x), pixels.y(y)]);
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth, lineJoin: "round" });
    context.setLineDash(found.doubts.has(candidate) ? [4, 3] : []);
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.stroke();
    for (const [x, y] of dot > 0 ? points : []) context.fill(circle(x, y, dot + lineWidth / 2));
  }
  for (const candidate of thinned([...found.order], MOST_LINES)) {
    if (!pointing.keeps(candidate)) draw(candidate, faded(theme.line, 0.5), 1);
  }
  for (const candidate of chart.drawn(found).toReversed()) draw(candidate, colourOf(candidate), 1.25);
  draw(found.verdict?.chosen, GOLD, 3.5);
  draw(pointing.candidate, theme.text, 2.5);
  context.setLineDash([]);
}
