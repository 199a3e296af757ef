// Small SVG pictures. Their colours are the page's tokens, so they follow its theme.
import { clamp } from "../../web/shared/numbers.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{ x: ArrayLike<number>, y: ArrayLike<number> }} Frame The values at the picture's edges.
 */

const [WIDTH, HEIGHT] = [400, 300];
export const ASPECT = WIDTH / HEIGHT;
/** How far a thinned line may stray, in the picture's units. */
const STRAY = 0.9;

/** @param {string[]} shapes */
export const svgOf = (shapes) =>
  `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true" fill="none" stroke-linecap="round" stroke-linejoin="round">${shapes.join("")}</svg>`;

/** @param {number} code */
export const classToken = (code) => `class-${code % 8}`;

/**
 * Douglas and Peucker's thinning, which keeps the corners that matter.
 * @param {Point[]} points
 * @returns {Point[]}
 */
function thinned(points) {
  if (points.length < 3) return points;
  const [[x0, y0], [x1, y1]] = [points[0], points[points.length - 1]];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const strays = points.map(([x, y]) =>
    length > 0 ? Math.abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / length : Math.hypot(x - x0, y - y0),
  );
  const farthest = strays.indexOf(Math.max(...strays));
  if (strays[farthest] <= STRAY) return [points[0], points[points.length - 1]];
  return [...thinned(points.slice(0, farthest + 1)), ...thinned(points.slice(farthest)).slice(1)];
}

/**
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>} ys
 * @returns {Point[]}
 */
export const zip = (xs, ys) => Array.from(xs, (x, i) => [x, ys[i]]);

/**
 * Each place as a step from the one before. Small numbers make a small page.
 * @param {Point[]} places
 */
function stepsOf(places) {
  const whole = places.map((place) => place.map(Math.round));
  return whole.map(([x, y], i) => (i === 0 ? `${x} ${y}` : `${x - whole[i - 1][0]} ${y - whole[i - 1][1]}`));
}

/** Each method takes places in the frame's units and a token such as "accent", and returns a shape. */
export class Pen {
  #frame;

  /** @param {Frame} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** @type {(point: Point) => Point} */
  #place = ([across, up]) => {
    const { x, y } = this.#frame;
    const fromTop = (HEIGHT * (y[1] - up)) / (y[1] - y[0]);
    return [(WIDTH * (across - x[0])) / (x[1] - x[0]), clamp(fromTop, -HEIGHT, 2 * HEIGHT)];
  };

  /** @param {Point[][]} lines */
  #path(lines) {
    const places = lines.map((line) => line.map(this.#place).filter((place) => place.every(Number.isFinite)));
    return places
      .filter((line) => line.length > 1)
      .map((line) => stepsOf(thinned(line)))
      .map(([start, ...steps]) => `M${start}l${steps.join(" ")}`)
      .join("");
  }

  /**
   * @param {Point[][]} lines
   * @param {string} token
   */
  lines(lines, token, { width = 3, isDashed = false, opacity = 1 } = {}) {
    const dashes = isDashed ? ' stroke-dasharray="6 8"' : "";
    return `<path d="${this.#path(lines)}" stroke="var(--ks-${token})" stroke-width="${width}" opacity="${opacity}"${dashes}/>`;
  }

  /**
   * @param {Point[][]} rings One inside another is a hole.
   * @param {string} token
   * @param {number} opacity
   */
  area(rings, token, opacity) {
    return `<path d="${this.#path(rings)}" fill="var(--ks-${token})" fill-rule="evenodd" opacity="${opacity.toFixed(2)}"/>`;
  }

  /**
   * @param {Point[]} points
   * @param {string} token
   * @param {number} diameter
   */
  dots(points, token, diameter) {
    const places = points.map(this.#place).sort(([a], [b]) => a - b);
    const path = stepsOf(places)
      .map((step) => `m${step}h0`)
      .join("");
    return `<path d="${path}" stroke="var(--ks-${token})" stroke-width="${diameter}"/>`;
  }

  /**
   * @param {number[][]} boxes Each is left, bottom, right and top.
   * @param {string} token
   * @param {number} opacity
   */
  boxes(boxes, token, opacity) {
    const rings = boxes.map(([left, bottom, right, top]) =>
      zip([left, right, right, left], [bottom, bottom, top, top]),
    );
    return this.area(rings, token, opacity);
  }
}
