// A picture of a fit with a probe on it. Each training row wears a disc whose area is its share in the answer there.

import { html } from "lit";
import { ARROWS } from "../../../drawing/canvas-input.js";
import { namedLegend } from "../../../drawing/legend.js";
import { circle } from "../../../drawing/strokes.js";
import { faded } from "../../../drawing/theme.js";
import { formatValue } from "../../../shared/format.js";
import { clamp } from "../../../shared/numbers.js";
import { Highlight, moveProbe, PROBE_SETTINGS, sidesOf } from "./links.js";

/**
 * @import { FitChart } from "../../../drawing/fit-chart.js"
 * @import { PointData } from "../../../drawing/point-chart.js"
 * @typedef {PointData & { explanation: import("./links.js").Explanation, isSlice?: boolean, along?: unknown }} Data
 */

const LARGEST_DISC = 24;
const DISC_OPACITY = 0.38;
/** As many as the table of contributions lists. */
export const LEADING_TERMS = 7;
/** In pixels. */
const [REACH, KEY_STEP] = [7, 8];

/** @param {new () => FitChart<any>} Base */
export const explaining = (Base) =>
  class extends Base {
    static title = "Why this prediction?";
    /** @readonly */
    static compute = "explain";
    static settings = PROBE_SETTINGS;

    #highlight = new Highlight(this);

    attach() {
      super.attach();
      this.#highlight.attach();
    }

    heading() {
      return this.Kind.title;
    }

    paintKey() {
      return [this.#highlight.rows];
    }

    legend(/** @type {Data} */ data) {
      const sides = sidesOf(this.theme, data.explanation);
      const discs = namedLegend(
        sides.map(({ label }) => label),
        (side) => ({ marker: { colour: faded(sides[side].colour, DISC_OPACITY), radius: 7 } }),
      );
      return [...super.legend(data), ...discs];
    }

    /**
     * In pixels. On a curve the probe rides on the prediction.
     * @param {Data} data
     */
    #probeAt({ explanation: { probe, predicted, classes }, along }) {
      const { x, y, area } = this.pixels;
      const up = along ? (classes ? (area.top + area.bottom) / 2 : y(Number(predicted))) : y(probe.y);
      return [clamp(x(probe.x), area.left, area.right), clamp(up, area.top, area.bottom)];
    }

    /**
     * @param {Data} data
     * @returns {Map<number, [number, number]>} Each row's place in pixels.
     */
    #places({ points: { rows, xs, ys } }) {
      const { x, y } = this.pixels;
      return new Map(Array.from(rows, (row, i) => [row, [x(xs[i]), y(ys[i])]]));
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Data} data
     */
    under(context, data) {
      super.under(context, data);
      const { theme } = this;
      const { terms } = data.explanation;
      if (!data.along) {
        // The field steps back, so that discs of its own colour show on it.
        context.fillStyle = faded(theme.background, 0.45);
        context.fillRect(0, 0, this.size.width, this.size.height);
      }
      const places = this.#places(data);
      const colours = sidesOf(theme, data.explanation).map(({ colour }) => faded(colour, DISC_OPACITY));
      const largest = LARGEST_DISC * Math.min(1, this.size.width / 480);
      const probe = this.#probeAt(data);
      Object.assign(context, { strokeStyle: faded(theme.text, 0.45), lineWidth: 1 }).setLineDash([]);
      for (const [rank, { row, value }] of terms.entries()) {
        const place = places.get(row);
        const radius = largest * Math.sqrt(Math.abs(value / terms[0].value));
        // Any smaller, and its marker would hide it.
        if (!(radius > 2)) break;
        if (!place) continue;
        context.fillStyle = colours[Number(value > 0)];
        context.fill(circle(...place, radius));
        if (rank < LEADING_TERMS) context.stroke(new Path2D(`M${probe}L${place}`));
      }
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Data} data
     */
    over(context, data) {
      super.over(context, data);
      const { theme } = this;
      const places = this.#places(data);
      const [x, y] = this.#probeAt(data);
      const marks = circle(x, y, 6);
      marks.addPath(new Path2D(`M${x} ${y}m-13 0h7m12 0h7m-13 -13v7m0 12v7`));
      /** @type {(path: Path2D, colour: string) => void} */
      const stroke = (path, colour) => {
        Object.assign(context, { strokeStyle: theme.background, lineWidth: 5 }).stroke(path);
        Object.assign(context, { strokeStyle: colour, lineWidth: 2 }).stroke(path);
      };
      stroke(marks, theme.text);
      for (const row of this.#highlight.rows) {
        const place = places.get(row);
        if (place) stroke(circle(...place, 10), theme.accent);
      }
    }

    /**
     * @param {number} left In pixels.
     * @param {number} top
     */
    #moveTo(left, top) {
      const { scales, chartArea } = /** @type {import("chart.js").Chart} */ (this.chart);
      const [x, y] = [
        scales.x.getValueForPixel(clamp(left, chartArea.left, chartArea.right)),
        scales.y.getValueForPixel(clamp(top, chartArea.top, chartArea.bottom)),
      ];
      moveProbe(this, { x, y });
    }

    /** @type {FitChart["pointer"]} */
    pointer(event, at) {
      const { data } = this;
      if (!data) return;
      const { offsetX, offsetY } = event;
      const [near] = [...this.#places(data)]
        .map(([row, [x, y]]) => ({ row, distance: Math.hypot(x - offsetX, y - offsetY) }))
        .filter(({ distance }) => distance < REACH && event.type !== "pointerleave")
        .sort((a, b) => a.distance - b.distance);
      this.#highlight.set(near ? [near.row] : []);
      if (!at.isDrag) return;
      // A row lies off the slice, so it is not the same as the place where it is drawn.
      if (near && data.isSlice) moveProbe(this, { row: near.row + 1 });
      else this.#moveTo(offsetX, offsetY);
    }

    /** @param {KeyboardEvent} event */
    key(event) {
      const arrow = ARROWS[event.key];
      if (!arrow || !this.data || !this.chart) return;
      event.preventDefault();
      // From where the last key left it, which the picture may not show yet.
      const { x, y } = this.controller.view.probe ?? {};
      const [left, top] = Number.isFinite(x + y)
        ? [this.pixels.x(x), this.pixels.y(y)]
        : this.#probeAt(this.data);
      const step = KEY_STEP * (event.shiftKey ? 5 : 1);
      this.#moveTo(left + step * arrow[0], top + step * arrow[1]);
    }

    get takesKeys() {
      return true;
    }

    /** @type {FitChart["hasHandle"]} */
    hasHandle(at) {
      if (!this.data) return false;
      const [x, y] = this.#probeAt(this.data);
      return Math.hypot(x - this.pixels.x(at.x), y - this.pixels.y(at.y)) <= at.reach;
    }

    firstUpdated() {
      this.canvas.classList.add("draggable");
    }

    describe(/** @type {Data} */ { explanation }) {
      return `${this.name} The model says ${formatValue(explanation.predicted)} at the probe. The arrow keys move it.`;
    }

    footer(/** @type {Data} */ data) {
      const rows = data.isSlice ? ", or on a row" : "";
      return html`<p class="help">Click or drag anywhere${rows}. A disc's area is its row's contribution there.</p>
        ${this.planeMenus(data)}`;
    }
  };
