// The rows in the space of three features, with the plane that a linear classifier puts between them.

import { html } from "lit";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { classLegend } from "../../drawing/legend.js";
import { drawMarkers } from "../../drawing/markers.js";
import { drawRule } from "../../drawing/strokes.js";
import { faded } from "../../drawing/theme.js";
import { clamp } from "../../shared/numbers.js";
import "../../ui/slider.js";

/**
 * @typedef {ReturnType<typeof import("./lift.task.js").default>} Data
 * @typedef {number[]} Vector
 */

/** The turn and tilt are in degrees. At a lift of 0 the rows lie flat, and at 1 they are at their features. */
const START = { lift: 1, turn: 20, tilt: 14 };
/** The feature that points up. Of (x0², x0 x1, x1²) it is the one with a sign. */
const UP = 1;

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);
/** @type {(from: Vector, to: Vector, share: number) => Vector} */
const between = (from, to, share) => from.map((value, j) => value + share * (to[j] - value));

/**
 * The smallest box around some points. Bit j of a corner's index says at which end of axis j it lies.
 * @param {Vector[]} points
 */
function cornersOf(points) {
  const ends = [Math.min, Math.max].map((end) => points[0].map((_, j) => end(...points.map((p) => p[j]))));
  return Array.from({ length: 8 }, (_, corner) => points[0].map((_, j) => ends[(corner >> j) & 1][j]));
}

/** @param {Vector[]} corners */
const edgesOf = (corners) =>
  corners.flatMap((from, i) => [1, 2, 4].filter((bit) => !(i & bit)).map((bit) => [from, corners[i | bit]]));

/** @extends {CanvasChart<Data>} */
export default class Lift extends CanvasChart {
  static title = "Feature space";

  /** @returns {typeof START} */
  get #pose() {
    return { ...START, ...this.controller.view.pose };
  }

  /** @param {Partial<typeof START>} change */
  #move(change) {
    this.controller.setView({ pose: { ...this.#pose, ...change } }, { minor: true });
  }

  /**
   * @param {number} right In degrees.
   * @param {number} down
   */
  #rotate(right, down) {
    const { turn, tilt } = this.#pose;
    this.#move({ turn: (turn + right + 360) % 360, tilt: clamp(tilt + down, -90, 90) });
  }

  /** @type {number[]} Where the pointer was last, in pixels. */
  #held = [];

  /** @type {CanvasChart["pointer"]} */
  pointer(event, at) {
    const [x, y] = this.#held;
    this.#held = [event.offsetX, event.offsetY];
    if (at.isDrag && event.type === "pointermove")
      this.#rotate(Math.round(event.offsetX - x), Math.round(event.offsetY - y));
  }

  paintKey() {
    return Object.values(this.#pose);
  }

  detail() {
    return "drag to turn it";
  }

  legend(/** @type {Data} */ { classes }) {
    return [...classLegend(classes), { label: "separating plane", fill: faded(this.theme.accent, 0.3) }];
  }

  plot() {
    return { datasets: [{ data: [] }], scales: { x: { display: false }, y: { display: false } } };
  }

  /**
   * From the box's units to pixels across and down, and nearness to the eye.
   * @param {Vector[]} corners
   * @returns {(point: Vector) => Vector}
   */
  #camera([low, , , , , , , high]) {
    const { width, height } = this.size;
    const [turn, tilt] = [this.#pose.turn, this.#pose.tilt].map((degrees) => (degrees * Math.PI) / 180);
    const scale = Math.min(width, height) / 1.65;
    return (point) => {
      const [a, up, b] = point.map((value, j) => scale * ((value - low[j]) / (high[j] - low[j] || 1) - 0.5));
      const near = a * Math.sin(turn) + b * Math.cos(turn);
      return [
        width / 2 + a * Math.cos(turn) - b * Math.sin(turn),
        height / 2 - up * Math.cos(tilt) + near * Math.sin(tilt),
        up * Math.sin(tilt) + near * Math.cos(tilt),
      ];
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, { flat, lifted, codes, names, normal, offset }) {
    const { theme } = this;
    const { lift } = this.#pose;
    this.canvas.classList.add("draggable");
    const corners = cornersOf(lifted);
    const edges = edgesOf(corners);
    const see = this.#camera(corners);
    const seeFlat = this.#camera(cornersOf(flat.flatMap(([a, b]) => [-1, 1].map((up) => [a, up, b]))));
    /** @param {Vector} point */
    const score = (point) => dot(normal, point) + offset;

    for (const [from, to] of edges) {
      const [[x0, y0], [x1, y1]] = [see(from), see(to)];
      drawRule(context, [x0, y0, x1, y1], faded(theme.edge, 0.6));
    }

    // The plane meets the box in a convex polygon, whose corners are put in order by their angle.
    const cuts = edges
      .filter(([from, to]) => score(from) > 0 !== score(to) > 0)
      .map(([from, to]) => see(between(from, to, score(from) / (score(from) - score(to)))));
    const middle = cuts.reduce((mean, cut, i) => between(mean, cut, 1 / (i + 1)), [0, 0, 0]);
    /** @param {Vector} cut */
    const angle = ([x, y]) => Math.atan2(y - middle[1], x - middle[0]);
    const outline = cuts.sort((a, b) => angle(a) - angle(b)).map(([x, y]) => `${x} ${y}`);

    // The rows beyond the plane are painted before it, and the others after.
    const slope = [1, 2, 4].reduce((sum, bit) => {
      const [from, to] = [corners[0], corners[bit]];
      return sum + (score(to) - score(from)) * (see(to)[2] - see(from)[2]);
    }, 0);
    const markers = lifted
      .map((point, i) => {
        const [x, y, near] = between(seeFlat([flat[i][0], 0, flat[i][1]]), see(point), lift);
        return { x, y, near, code: codes[i], radius: 3, isBeyond: score(point) * slope < 0 };
      })
      .sort((a, b) => a.near - b.near);
    const [beyond, before] = [true, false].map((side) => markers.filter(({ isBeyond }) => isBeyond === side));
    drawMarkers(context, theme, beyond.length, (i) => beyond[i]);
    const plane = new Path2D(`M${outline.join("L")}Z`);
    Object.assign(context, {
      fillStyle: faded(theme.accent, 0.3 * lift ** 4),
      strokeStyle: faded(theme.accent, lift ** 4),
    });
    context.fill(plane);
    context.stroke(plane);
    drawMarkers(context, theme, before.length, (i) => before[i]);

    Object.assign(context, {
      fillStyle: faded(theme.text, lift),
      font: `12px ${theme.font}`,
      textAlign: "center",
    });
    for (const [j, name] of names.entries()) {
      // Each name sits outside the lowest of its axis's edges; the upright axis's, outside the leftmost.
      const [x, y] =
        edges
          .filter(([from, to]) => from[j] !== to[j])
          .map(([from, to]) => see(between(from, to, 0.5)))
          .sort((a, b) => (j === UP ? a[0] - b[0] : b[1] - a[1]))[0] ?? [];
      context.fillText(name.replace("^2", "²"), j === UP ? x - 24 : x, j === UP ? y : y + 16);
    }
  }

  footer() {
    /** @type {(name: keyof typeof START, min: number, max: number) => unknown} */
    const slider = (name, min, max) => html`<ks-slider
      terse
      label=${name}
      .value=${this.#pose[name]}
      .span=${{ min, max }}
      @slide=${(/** @type {CustomEvent} */ { detail }) => this.#move({ [name]: clamp(detail, min, max) })}
    ></ks-slider>`;
    return [slider("lift", 0, 1), slider("turn", 0, 360), slider("tilt", -90, 90)];
  }

  table(/** @type {Data} */ { names, lifted, codes, classes }) {
    return { columns: [...names, "Class"], rows: lifted.map((point, i) => [...point, classes[codes[i]]]) };
  }
}
