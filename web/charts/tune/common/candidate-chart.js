// A picture in which each candidate can be pointed at and used. Those of one search all point at the same one.

import { html } from "lit";
import { CanvasChart } from "../../../drawing/canvas-chart.js";
import { ARROWS } from "../../../drawing/canvas-input.js";
import { paramsAt } from "../../../engine/tuning.js";
import { settingName } from "../../../state/labels.js";
import { Pointing } from "./pointing.js";
import { adopt, noteOn, reshuffleButton, SEARCH_KEYS, spreadOf } from "./search-chart.js";
import styles from "./tuning.css";

/**
 * @import { At } from "../../../drawing/canvas-input.js"
 * @import { Found } from "../../../engine/tuning.js"
 */

/**
 * @template {Found} [Data=Found]
 * @extends {CanvasChart<Data>}
 */
export class CandidateChart extends CanvasChart {
  static styles = [CanvasChart.styles, styles];
  /** @type {import("../../../catalog/tasks.js").TaskName} */
  static compute = "search";
  static needs = SEARCH_KEYS;
  static slow = true;

  /** @type {Pointing} */
  pointing = new Pointing(this);

  attach() {
    super.attach();
    this.pointing.attach();
  }

  /** Those that are drawn, the best first. @param {Data} found @returns {number[]} */
  drawn(found) {
    return [...found.order];
  }

  /**
   * How far a candidate's mark is from a place, in pixels.
   * @param {Data} _found
   * @param {number} _candidate
   * @param {{ x: number, y: number }} _at In the axes' units.
   */
  distanceTo(_found, _candidate, _at) {
    return Infinity;
  }

  /**
   * The nearest within reach.
   * @param {Data} found
   * @param {At} at
   */
  candidateAt(found, at) {
    const drawn = this.drawn(found);
    const distances = drawn.map((candidate) => this.distanceTo(found, candidate, at));
    const least = Math.min(...distances.filter((distance) => distance < at.reach));
    return least < Infinity ? drawn[distances.indexOf(least)] : undefined;
  }

  /**
   * Where an arrow key leads from one that is drawn.
   * @param {Data} found
   * @param {number} from
   * @param {number[]} arrow
   */
  candidateToward(found, from, [right, down]) {
    const drawn = this.drawn(found);
    return drawn[drawn.indexOf(from) + right + down] ?? from;
  }

  /** What the line under the picture says while nothing is pointed at. @returns {unknown} */
  hint(/** @type {Data} */ _found) {
    return "Point at a setting to see it, click to use it.";
  }

  /** What it says of a candidate's scores. @param {Data} found @param {number} candidate */
  scoresOf({ means, stds, folds, failures }, candidate) {
    return failures.has(candidate) ? "" : spreadOf(means[candidate], stds[candidate], folds.length);
  }

  /** @returns {unknown[]} */
  paintKey() {
    return [this.pointing.candidate, this.pointing.chosen];
  }

  /** @returns {unknown[]} */
  plotKey(/** @type {Data} */ found) {
    return [found];
  }

  /**
   * @param {PointerEvent} event
   * @param {At} at
   */
  pointer(event, at) {
    const found = this.data;
    if (!found) return;
    const isOver = at.inside && event.type !== "pointerleave" && event.type !== "pointercancel";
    const nearest = isOver ? this.candidateAt(found, at) : undefined;
    this.pointing.point(nearest);
    this.canvas.classList.toggle("draggable", nearest !== undefined);
    if (at.isDrag && event.type === "pointerup" && nearest !== undefined) adopt(this, found, nearest);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const found = this.data;
    const arrow = ARROWS[event.key];
    if (!found || !this.chart || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const drawn = this.drawn(found);
    const from = drawn.find((candidate) => candidate === this.pointing.candidate);
    if (from === undefined) this.pointing.point(drawn[0]);
    else if (arrow) this.pointing.point(this.candidateToward(found, from, arrow));
    else adopt(this, found, from);
  }

  get takesKeys() {
    return true;
  }

  firstUpdated() {
    this.canvas.addEventListener("blur", () => this.pointing.point(undefined));
  }

  describe(/** @type {Data} */ found) {
    return `${super.describe(found)}. The arrow keys move among the settings, and Enter uses one.`;
  }

  /** @returns {unknown} Buttons beside the line under the picture. */
  buttons(/** @type {Data} */ _found) {
    return reshuffleButton(this);
  }

  footer(/** @type {Data} */ found) {
    const { candidate } = this.pointing;
    const words = (/** @type {number} */ one) =>
      html`<b>${settingName(found, paramsAt(found, one))}</b>: ${[this.scoresOf(found, one), noteOn(this, found, one)].filter(Boolean).join(", ")}`;
    return html`<div class="readout">
      <p class="help" aria-live="polite">${candidate === undefined ? this.hint(found) : words(candidate)}</p>
      ${this.buttons(found)}
    </div>`;
  }
}
