// Draws, drags and erases a chart's points, by pointer or by keyboard. The first edit turns the data into a table
// in which the held-out rows come last, so that a new point joins the training rows and no other changes its part.

import { html, nothing } from "lit";
import { formatNumber } from "../shared/format.js";
import { clamp } from "../shared/numbers.js";
import { editPoints } from "../state/acts/data.js";
import { icon } from "../ui/icons.js";
import { ARROWS } from "./axes.js";
import { swatch } from "./legend.js";

/**
 * @import { PointChart } from "./point-chart.js"
 * @typedef {"move" | "erase" | number} Tool A number draws that class, or a point of a regression.
 * @typedef {{ x: number, y: number }} At
 * @typedef {{ data: Record<string, any>, split: Record<string, any> }} Draft
 */

const REACH = 16;
const STROKE_SPACING = 18;
const MOST_CLASSES = 6;
const FEWEST_TRAINING_ROWS = 2;

/**
 * Whether the experiment is already in the form that edits keep.
 * @param {Draft} experiment
 */
const isDraft = ({ data, split }) =>
  data.table &&
  !split.shuffle &&
  split.testSize % 1 === 0 &&
  split.validationSize % 1 === 0 &&
  String(data.table.columns) === String([...(data.features ?? []), data.target]);

/**
 * A label for one more class, which sorts after the others so that they keep their colours.
 * @param {any[]} classes
 */
function nextLabel(classes) {
  const last = classes[classes.length - 1];
  if (typeof last === "number") return last + 1;
  return /^[A-Ya-y]$/.test(last) ? String.fromCharCode(last.charCodeAt(0) + 1) : `${last}+`;
}

export class PointEditor {
  #chart;
  /** @type {number | undefined} The row being moved. */
  #held;
  /** @type {At | undefined} Where the stroke in progress last acted. */
  #stroke;
  #strokes = 0;
  /** @type {At | undefined} The keyboard's place. */
  cursor;
  #said = "";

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

  /** @returns {Draft | undefined} */
  get #draft() {
    const { controller, answer } = this.#chart;
    const experiment = /** @type {Draft} */ (controller.experiment);
    return isDraft(experiment) ? experiment : answer?.current ? answer.data.draft : undefined;
  }

  /** Whether the worker must send the data in the form that edits keep. */
  get needsDraft() {
    const { controller, options } = this.#chart;
    return (
      (controller.view.tool ?? options.tool) !== undefined &&
      !isDraft(/** @type {Draft} */ (controller.experiment))
    );
  }

  /**
   * @param {At} a
   * @param {At} b
   */
  #distance(a, b) {
    const { x, y } = this.#chart.pixels;
    return Math.hypot(x(a.x) - x(b.x), y(a.y) - y(b.y));
  }

  /**
   * @param {Draft} draft
   * @param {At} at
   */
  #nearest({ data, split }, at) {
    const showsTest = this.#chart.data.points.parts.includes("test");
    /** @type {number[][]} */
    const rows = data.table.rows.slice(0, data.table.rows.length - (showsTest ? 0 : split.testSize));
    const distances = rows.map(([x, y]) => this.#distance({ x, y }, at));
    const least = Math.min(...distances);
    return least <= REACH ? distances.indexOf(least) : undefined;
  }

  /**
   * @param {Draft} draft
   * @param {unknown[][]} rows
   * @param {string} said
   */
  #commit({ data, split }, rows, said) {
    const { controller, data: shown } = this.#chart;
    const keepsPositive =
      rows.some((row) => row[2] === data.positiveClass) && new Set(rows.map((row) => row[2])).size === 2;
    this.#said = said;
    const edited = {
      ...data,
      table: { ...data.table, rows },
      positiveClass: keepsPositive ? data.positiveClass : null,
    };
    editPoints(controller, { data: edited, split, ranges: shown.frame }, `points ${this.#strokes}`);
  }

  /**
   * @param {Draft} draft
   * @param {number} index
   */
  #erase({ data, split }, index) {
    /** @type {unknown[][]} */
    const rows = data.table.rows.toSpliced(index, 1);
    const fromEnd = rows.length - index;
    const part =
      fromEnd < split.testSize
        ? "testSize"
        : fromEnd < split.testSize + split.validationSize
          ? "validationSize"
          : null;
    const rest = part ? { ...split, [part]: split[part] - 1 } : split;
    const training = rows.slice(0, rows.length - rest.testSize - rest.validationSize);
    const variety =
      data.task === "classification" ? new Set(training.map((row) => row[2])).size : training.length;
    if (variety >= FEWEST_TRAINING_ROWS) return this.#commit({ data, split: rest }, rows, "Erased a point.");
    this.#said = "That point stays: a model needs two training points that differ.";
    this.#chart.requestUpdate();
  }

  /**
   * Applies the tool at one place.
   * @param {At} at
   */
  #act(at) {
    const { tool } = this;
    const draft = this.#draft;
    if (!draft || tool === undefined) return;
    const { frame, points } = this.#chart.data;
    const [x, y] = /** @type {const} */ (["x", "y"]).map((name) => {
      const [low, high] = frame[name];
      const decimals = clamp(Math.ceil(3.5 - Math.log10(high - low)), 0, 100);
      return Number(clamp(at[name], low, high).toFixed(decimals));
    });
    const place = `${formatNumber(x)}, ${formatNumber(y)}`;
    const { rows } = draft.data.table;
    if (typeof tool === "number") {
      const label = points.classes ? [points.classes[tool] ?? nextLabel(points.classes)] : [];
      return this.#commit(draft, [[x, y, ...label], ...rows], `Added a point at ${place}.`);
    }
    if (tool === "erase") {
      const index = this.#nearest(draft, at);
      return index === undefined ? undefined : this.#erase(draft, index);
    }
    const held = this.#held;
    if (held !== undefined && rows[held])
      this.#commit(draft, rows.with(held, [x, y, ...rows[held].slice(2)]), `Moved to ${place}.`);
  }

  /** @param {At} at */
  #begin(at) {
    this.#strokes++;
    const draft = this.#draft;
    if (this.tool !== "move") this.#act(at);
    else this.#held = draft && this.#nearest(draft, at);
  }

  /**
   * @param {PointerEvent} event
   * @param {At & { inside: boolean }} at
   */
  pointer(event, at) {
    if (this.tool === undefined) return;
    if (event.type === "pointerdown" && at.inside && event.button === 0) {
      this.#chart.canvas.setPointerCapture(event.pointerId);
      this.#stroke = at;
      this.#begin(at);
    } else if (event.type !== "pointermove") {
      if (this.#stroke) this.#stroke = this.#held = undefined;
    } else if (
      this.#stroke &&
      (typeof this.tool !== "number" || (at.inside && this.#distance(at, this.#stroke) > STROKE_SPACING))
    ) {
      this.#stroke = at;
      this.#act(at);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { x, y } = this.#chart.data.frame;
    const cursor = this.cursor ?? { x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2 };
    if (Object.hasOwn(ARROWS, event.key)) {
      const [right, down] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 0.1 : 0.02));
      /** @type {(value: number, share: number, range: number[]) => number} */
      const moved = (value, share, [low, high]) => clamp(value + share * (high - low), low, high);
      this.cursor = { x: moved(cursor.x, right, x), y: moved(cursor.y, -down, y) };
      this.#said = `At ${formatNumber(this.cursor.x)}, ${formatNumber(this.cursor.y)}.`;
      if (this.#held !== undefined) this.#act(this.cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      this.cursor = cursor;
      this.#said = this.#held === undefined ? "No point is near." : "Put it down.";
      if (this.#held === undefined) this.#begin(cursor);
      else this.#held = undefined;
      if (this.#held !== undefined) this.#said = "Picked up a point. Move it with the arrow keys.";
    } else return;
    event.preventDefault();
    this.#chart.requestUpdate();
  }

  #blur() {
    this.cursor = this.#held = undefined;
    this.#chart.requestUpdate();
  }

  #listeners = { keydown: (/** @type {any} */ event) => this.#key(event), blur: () => this.#blur() };

  /** Makes the canvas take the keyboard and touch while a tool is chosen. Call after each render. */
  prepareCanvas() {
    const { canvas } = this.#chart;
    const isOn = this.tool !== undefined;
    canvas.classList.toggle("editing", isOn);
    canvas.role = isOn ? "application" : "img";
    if (isOn) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
    for (const [type, listener] of Object.entries(this.#listeners)) {
      canvas[isOn ? "addEventListener" : "removeEventListener"](type, listener);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  drawCursor(context) {
    if (!this.cursor) return;
    const { pixels, theme } = this.#chart;
    context.strokeStyle = theme.accent;
    context.lineWidth = 2;
    context.stroke(
      new Path2D(`M${pixels.x(this.cursor.x)} ${pixels.y(this.cursor.y)}m-14 0h9m10 0h9m-14 -14v9m0 10v9`),
    );
  }

  toolbar() {
    const { options, controller, data, theme } = this.#chart;
    if (!options.editable || !data.editable) return nothing;
    const { classes } = data.points;
    /** @type {(tool: Tool, label: string, face: unknown) => unknown} */
    const button = (tool, label, face) => html`<button
      class="quiet icon"
      title=${label}
      aria-label=${label}
      aria-pressed=${tool === this.tool}
      @click=${() => {
        this.#said = "";
        controller.setView({ tool: tool === this.tool ? undefined : tool }, { minor: true });
      }}
    >${face}</button>`;
    const pens = classes
      ? [
          ...classes
            .slice(0, MOST_CLASSES)
            .map((/** @type {unknown} */ label, /** @type {number} */ code) =>
              button(code, `Draw class ${label}`, swatch(theme, { label: "", marker: { code, radius: 5 } })),
            ),
          classes.length < MOST_CLASSES ? button(classes.length, "Draw a new class", icon("plus")) : nothing,
        ]
      : button(0, "Draw points", icon("pen"));
    const hint = this.tool === undefined ? "" : this.#said || "Click or drag; or use the arrows and Enter.";
    return html`<div class="row controls pens" role="group" aria-label="Edit the points">
      <span class="help">Edit points</span>${pens}${button("move", "Move points", icon("move"))}${button("erase", "Erase points", icon("erase"))}
      <span class="help" role="status">${hint}</span>
    </div>`;
  }
}
