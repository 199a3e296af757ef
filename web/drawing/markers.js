// One class keeps one colour and one shape everywhere. Markers are stamped from small canvases, which is several
// times quicker than filling and stroking a path for each of a thousand points.

import { Mark } from "../shared/marks.js";
import { clamp } from "../shared/numbers.js";
import { circle } from "./strokes.js";

/**
 * @import { Theme } from "./theme.js"
 *
 * @typedef {object} Marker
 * @property {number} [code] The class, which decides colour and shape.
 * @property {string} [colour] In place of the class's.
 * @property {string} [outline] For a marker whose colour may match the ground.
 * @property {number} [marks] A sum of `Mark`s.
 * @property {number} [radius]
 */

/** Seven shapes against eight colours, so that 56 classes differ. */
const SHAPES = [
  "M1 0A1 1 0 1 0 -1 0A1 1 0 1 0 1 0",
  "M0 -1.3L1.2 .85H-1.2Z",
  "M-.9 -.9H.9V.9H-.9Z",
  "M0 -1.25L1.25 0L0 1.25L-1.25 0Z",
  "M0 1.3L1.2 -.85H-1.2Z",
  "M-.45 -1.2H.45V-.45H1.2V.45H.45V1.2H-.45V.45H-1.2V-.45H-.45Z",
  "M1.3 0L-.85 1.2V-1.2Z",
];

/**
 * Draws one marker about the origin.
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {Marker} marker
 */
export function drawMarker(
  context,
  theme,
  { code = 0, colour = theme.classColour(code), outline = theme.background, marks = 0, radius = 4 },
) {
  const shape = new Path2D();
  shape.addPath(new Path2D(SHAPES[theme.classStyle(code) % SHAPES.length]), { a: radius, d: radius });
  const heldOut = marks & (Mark.validation | Mark.test);
  const hollow = marks & Mark.wrong;
  const stroke = (/** @type {Path2D} */ path, /** @type {string} */ style, /** @type {number} */ width) => {
    context.strokeStyle = style;
    context.lineWidth = width;
    context.stroke(path);
  };
  context.lineJoin = "round";
  // The small markers of a crowd would otherwise be all outline.
  const weight = Math.min(1, radius / 3.5);
  stroke(shape, heldOut ? theme.text : outline, weight * (heldOut ? (hollow ? 3.6 : 2.6) : 1.6));
  context.fillStyle = hollow ? theme.background : colour;
  context.fill(shape);
  if (hollow) stroke(shape, colour, weight * 1.6);
  if (marks & Mark.test) {
    context.fillStyle = theme.text;
    context.fill(circle(0, 0, radius / 2.6));
  }
  if (marks & Mark.support) stroke(circle(0, 0, 1.85 * radius), theme.muted, 0.5 + radius / 8);
  if (marks & Mark.offSlice) {
    const reach = 1.5 * radius;
    stroke(new Path2D(`M${-reach} ${reach}L${reach} ${-reach}`), theme.text, 0.35 * radius);
  }
}

/** @type {WeakMap<Theme, Map<string, OffscreenCanvas>>} */
const stamps = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {number} count
 * @param {(i: number) => Marker & { x: number, y: number }} markerAt In CSS pixels.
 */
export function drawMarkers(context, theme, count, markerAt) {
  const ratio = context.getTransform().a;
  const known = stamps.get(theme) ?? new Map();
  stamps.set(theme, known);
  context.save();
  context.resetTransform();
  for (let i = 0; i < count; i++) {
    const marker = markerAt(i);
    const key = `${marker.code} ${marker.colour} ${marker.outline} ${marker.marks} ${marker.radius} ${ratio}`;
    const half = Math.ceil(ratio * ((marker.radius ?? 4) + 5));
    if (!known.has(key)) {
      const stamp = new OffscreenCanvas(2 * half, 2 * half);
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (stamp.getContext("2d"));
      pen.setTransform(ratio, 0, 0, ratio, half, half);
      drawMarker(pen, theme, marker);
      known.set(key, stamp.transferToImageBitmap());
    }
    context.drawImage(
      known.get(key),
      Math.round(ratio * marker.x) - half,
      Math.round(ratio * marker.y) - half,
    );
  }
  context.restore();
}

/**
 * Smaller markers for more points and smaller plots.
 * @param {number} count
 * @param {{ width: number, height: number }} area
 */
export const markerRadius = (count, { width, height }) =>
  Math.round(2 * clamp(0.16 * Math.sqrt((width * height) / count) + 0.4, 2, 4)) / 2;
