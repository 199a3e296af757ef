// Applies the chosen tool to a chart's points, by pointer or by keyboard.

import { nextLabel, pointsIn } from "../shared/drawn-points.js";
import { formatNumber } from "../shared/format.js";
import { clamp } from "../shared/numbers.js";
import { addPoint, clearPoints, editOf, erasePoint, isDraft, movePoint } from "../state/acts/points.js";
import { ARROWS } from "./canvas-input.js";

/**
 * @import { At, Edit } from "../state/acts/points.js"
 * @import { At as Pointer } from "./canvas-input.js"
 * @import { PointChart } from "./point-chart.js"
 * @typedef {"move" | "erase" | number} Tool A number draws that class, or a point of a regression.
 */

/** In pixels. */
const CURSOR_REACH = 16;
const STROKE_SPACING = 18;

export class PointEditor {
  #chart;
  /** @type {number | undefined} The point being moved. */
  #held;
  /** @type {At | undefined} Where the stroke in progress last acted. */
  #stroke;
  #strokes = 0;
  /** @type {At | undefined} The keyboard's place. */
  cursor;
  /** What the last act did, in words. */
  said = "";

  /** @param {PointChart<any>} chart */
  constructor(chart) {
    this.#chart = chart;
  }

  /** @returns {Tool | undefined} */
  get tool() {
    const { options, controller, data } = this.#chart;
    const hasOwnData = controller.experiment.variants[options.variant ?? -1]?.data;
    if (!data?.editable || hasOwnData) return undefined;
    return options.editable ? (controller.view.tool ?? options.tool) : options.tool;
  }

  /** Whether the worker must send what the data lack to be edited. */
  get needsDraft() {
    const { controller, options } = this.#chart;
    return (controller.view.tool ?? options.tool) !== undefined && !isDraft(controller.experiment);
  }

  /** @returns {Edit | undefined} */
  get #edit() {
    const { controller, answer, data } = this.#chart;
    const draft = editOf(controller.experiment, answer?.current ? answer.data?.draft : undefined);
    return draft && { ...draft, ranges: data.frame, gesture: `points ${this.#strokes}` };
  }

  /**
   * The nearest point that is on show.
   * @param {At} at
   * @param {number} reach
   */
  #nearest(at, reach) {
    const edit = this.#edit;
    if (!edit) return undefined;
    const hidden = new Set(this.#chart.data.points.parts.includes("test") ? [] : edit.split.rows?.test);
    const distances = pointsIn(edit.data).map((point, i) =>
      hidden.has(i) ? Infinity : this.#chart.distance(point, at),
    );
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : undefined;
  }

  /**
   * Applies the tool at one place.
   * @param {At} at
   * @param {number} reach
   */
  #act(at, reach) {
    const { tool } = this;
    const edit = this.#edit;
    if (!edit || tool === undefined) return;
    const { controller, data } = this.#chart;
    const [x, y] = /** @type {const} */ (["x", "y"]).map((name) => {
      const [low, high] = data.frame[name];
      const decimals = clamp(Math.ceil(3.5 - Math.log10(high - low)), 0, 100);
      return Number(clamp(at[name], low, high).toFixed(decimals));
    });
    const place = `${formatNumber(x)}, ${formatNumber(y)}`;
    if (typeof tool === "number") {
      const { classes } = data.points;
      this.said = `Added a point at ${place}.`;
      addPoint(controller, edit, {
        x,
        y,
        label: classes ? (classes[tool] ?? nextLabel(classes)) : undefined,
      });
    } else if (tool === "erase") {
      const index = this.#nearest(at, reach);
      if (index === undefined) return;
      this.said = erasePoint(controller, edit, index)
        ? "Erased a point."
        : "That point stays: a model needs two training points that differ. Clear starts again.";
      this.#chart.requestUpdate();
    } else if (this.#held !== undefined && this.#held < pointsIn(edit.data).length) {
      this.said = `Moved to ${place}.`;
      movePoint(controller, edit, this.#held, { x, y });
    }
  }

  /**
   * @param {At} at
   * @param {number} reach
   */
  #begin(at, reach) {
    this.#strokes++;
    if (this.tool === "move") this.#held = this.#nearest(at, reach);
    else this.#act(at, reach);
  }

  /** @param {Tool | undefined} tool */
  choose(tool) {
    this.said = "";
    this.#chart.controller.setView({ tool }, { minor: true });
  }

  clear() {
    const edit = this.#edit;
    if (!edit) return;
    clearPoints(this.#chart.controller, edit);
    this.choose(0);
  }

  /**
   * A pen or the eraser takes the whole plot. A point to be moved takes only its own place, so that the page can
   * still be scrolled from the rest.
   * @param {Pointer} at
   */
  hasHandle(at) {
    if (this.tool === undefined || !at.inside) return false;
    return this.tool !== "move" || this.#nearest(at, at.reach) !== undefined;
  }

  /**
   * @param {PointerEvent} event
   * @param {Pointer} at
   */
  pointer({ type, isPrimary }, at) {
    if (this.tool === undefined || !isPrimary) return;
    if (type === "pointerdown" && at.isDrag) {
      this.#stroke = at;
      this.#begin(at, at.reach);
    } else if (type !== "pointermove") {
      if (this.#stroke) this.#stroke = this.#held = undefined;
    } else if (this.#stroke) {
      const isPen = typeof this.tool === "number";
      if (isPen && !(at.inside && this.#chart.distance(at, this.#stroke) > STROKE_SPACING)) return;
      this.#stroke = at;
      this.#act(at, at.reach);
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (this.tool === undefined) return;
    const { x, y } = this.#chart.data.frame;
    const cursor = this.cursor ?? { x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2 };
    if (Object.hasOwn(ARROWS, event.key)) {
      const [right, down] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 0.1 : 0.02));
      /** @type {(value: number, share: number, range: number[]) => number} */
      const moved = (value, share, [low, high]) => clamp(value + share * (high - low), low, high);
      this.cursor = { x: moved(cursor.x, right, x), y: moved(cursor.y, -down, y) };
      this.said = `At ${formatNumber(this.cursor.x)}, ${formatNumber(this.cursor.y)}.`;
      if (this.#held !== undefined) this.#act(this.cursor, CURSOR_REACH);
    } else if (event.key === "Enter" || event.key === " ") {
      this.cursor = cursor;
      this.said = this.#held === undefined ? "No point is near." : "Put it down.";
      if (this.#held === undefined) this.#begin(cursor, CURSOR_REACH);
      else this.#held = undefined;
      if (this.#held !== undefined) this.said = "Picked up a point. Move it with the arrow keys.";
    } else return;
    event.preventDefault();
    this.#chart.requestUpdate();
  }

  blur() {
    this.cursor = this.#held = undefined;
    this.#chart.requestUpdate();
  }
}
