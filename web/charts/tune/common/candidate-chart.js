// A picture in which each candidate can be pointed at and used. Those of one search all point at the same one.
import { html } from "lit";
import { CanvasChart } from "../../../drawing/canvas-chart.js";
import { paramsAt } from "../../../engine/tuning.js";
import { Pointing } from "./pointing.js";
import { adopt, noteOn, SEARCH_KEYS, settingName, spreadOf } from "./search-chart.js";
import styles from "./tuning.css";

/** @import { Found } from "../../../engine/tuning.js" */

/** @type {Record<string, number>} */
const RANK_STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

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

  /** What the line under the picture says while nothing is pointed at. @returns {unknown} */
  hint(/** @type {Data} */ _found) {
    return "Point at a setting to see it, click to use it.";
  }

  /** What it says of a candidate's scores. @param {Data} found @param {number} candidate */
  scoresOf({ means, stds, folds, failures }, candidate) {
    return failures.has(candidate) ? "" : spreadOf(means[candidate], stds[candidate], folds.length);
  }

  paintKey() {
    return [this.pointing.candidate, this.pointing.chosen];
  }

  plotKey(/** @type {Data} */ found) {
    return [found];
  }

  /**
   * @param {PointerEvent} event
   * @param {import("../../../drawing/canvas-input.js").At} at
   */
  pointer(event, at) {
    const found = this.data;
    if (!found) return;
    const isOver = at.inside && event.type !== "pointerleave" && event.type !== "pointercancel";
    let [nearest, least] = [/** @type {number | undefined} */ (undefined), at.reach];
    for (const candidate of isOver ? this.drawn(found) : []) {
      const distance = this.distanceTo(found, candidate, at);
      if (distance < least) [nearest, least] = [candidate, distance];
    }
    this.pointing.point(nearest);
    this.canvas.classList.toggle("draggable", nearest !== undefined);
    if (at.isDrag && event.type === "pointerup" && nearest !== undefined) adopt(this, found, nearest);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const found = this.data;
    const step = RANK_STEPS[event.key];
    if (!found || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const drawn = this.drawn(found);
    const at = drawn.indexOf(this.pointing.candidate ?? -1);
    if (at < 0) this.pointing.point(drawn[0]);
    else if (step) this.pointing.point(drawn[at + step] ?? drawn[at]);
    else adopt(this, found, drawn[at]);
  }

  get takesKeys() {
    return true;
  }

  firstUpdated() {
    this.canvas.addEventListener("blur", () => this.pointing.point(undefined));
  }

  describe(/** @type {Data} */ found) {
    return `${super.describe(found)}. The arrow keys move through the settings by rank, and Enter uses one.`;
  }

  /** @returns {unknown} Buttons beside the line under the picture. */
  buttons(/** @type {Data} */ _found) {
    return "";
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
