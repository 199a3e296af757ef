// A search's scores over its first two parameters, filling in as they come: cells for a grid, dots for random draws.
import { html, nothing } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { ARROWS, axis } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { paramsAt, Standing } from "../../engine/tuning.js";
import { formatBeside, formatScore } from "../../shared/format.js";
import { reshuffleFolds } from "../../state/acts/search.js";
import { isDrawnAtRandom } from "../../state/fold-kinds.js";
import { attempt } from "../../state/notices.js";
import { icon } from "../../ui/icons.js";
import { colourScale, drawProfile, layOut, scaleOf } from "./common/cells.js";
import { drawMap, ghostOf, hatch, markerOf } from "./common/map-picture.js";
import { candidateAt, candidateToward } from "./common/map-places.js";
import {
  adopt,
  candidateInUse,
  candidateTable,
  metricOf,
  noteOn,
  preview,
  SEARCH_KEYS,
  STANDINGS,
  searchOf,
  settingName,
  spreadOf,
} from "./common/search-chart.js";
import styles from "./common/tuning.css";

/**
 * @import { LegendEntry } from "../../drawing/legend.js"
 * @import { Found } from "../../engine/tuning.js"
 */

const SWATCH = { left: 1, top: -5, width: 14, height: 10 };

/** @type {(label: string, isHatched: boolean) => LegendEntry} */
const cellEntry = (label, isHatched) => ({
  label,
  draw(context, { text, edge }) {
    context.beginPath();
    context.rect(SWATCH.left, SWATCH.top, SWATCH.width, SWATCH.height);
    Object.assign(context, { strokeStyle: isHatched ? edge : text, lineWidth: isHatched ? 1 : 1.5 }).stroke();
    if (isHatched) hatch(context, SWATCH, text);
  },
});

/** @extends {CanvasChart<Found>} */
export default class HeatMap extends CanvasChart {
  static properties = { pointed: { state: true } };
  static styles = [CanvasChart.styles, styles];
  static title = "Search";
  /** @readonly */
  static compute = "search";
  static needs = SEARCH_KEYS;
  static slow = true;

  /** @type {import("./common/cells.js").Layout | undefined} */
  #layout;
  /** The winner of each shuffle of the folds, while all else stays the same. */
  #winners = { searchKey: "", byShuffle: /** @type {Map<string, number>} */ (new Map()) };

  constructor() {
    super();
    /** @type {number | undefined} The candidate under the pointer, or the keyboard's cursor. */
    this.pointed = undefined;
  }

  /** The picture may still be of the data before. @param {Found} found */
  #layoutOf(found) {
    return found === this.#layout?.found ? this.#layout : layOut(found);
  }

  willUpdate() {
    const found = this.data;
    if (!found) return this.#point(undefined);
    if (found === this.#layout?.found) return;
    this.#layout = layOut(found);
    const isSame = this.#winners.searchKey === found.searchKey;
    if (!isSame) this.#winners = { searchKey: found.searchKey, byShuffle: new Map() };
    if (found.verdict) this.#winners.byShuffle.set(found.shuffleKey, found.verdict.best);
    if (!isSame || !found.order.includes(this.pointed ?? -1)) this.#point(undefined);
  }

  /** @param {Found} found */
  #earlierWinners({ shuffleKey }) {
    return [...this.#winners.byShuffle].flatMap(([other, winner]) => (other === shuffleKey ? [] : winner));
  }

  heading(/** @type {Found} */ found) {
    return metricOf(found);
  }

  detail(/** @type {Found} */ { order, means, folds, axes, verdict }) {
    const settings = counted(means.length, "setting");
    const hidden = axes.slice(2).map(({ name }) => name);
    const scored = folds.length > 1 ? `mean of ${folds.length} folds` : "on the validation rows";
    const whole = hidden.length > 0 ? `the best over ${hidden.join(", ")}` : scored;
    return verdict ? `${whole} · ${settings}` : `${order.length} of ${settings}`;
  }

  legend(/** @type {Found} */ found) {
    const { low, high, isCut, ramp } = colourScale(this.theme, found);
    const present = [Standing.best, Standing.tied, Standing.near].filter(
      (standing) => !found.verdict || found.standings.includes(standing),
    );
    return [
      { from: `${isCut ? "≤ " : ""}${formatBeside(low, high)}`, ramp, label: formatScore(high) },
      ...present.map((standing) => ({
        label: STANDINGS[standing].replace("one standard error", "1 SE"),
        marker: markerOf(standing),
      })),
      ...(found.doubts.size > 0 ? [cellEntry("doubtful", true)] : []),
      ...(candidateInUse(this, found) === undefined ? [] : [cellEntry("in use", false)]),
      ...(this.#earlierWinners(found).length > 0
        ? [{ label: "earlier best", marker: ghostOf(this.theme) }]
        : []),
    ];
  }

  paintKey() {
    return [this.pointed, this.data && candidateInUse(this, this.data)];
  }

  plotKey(/** @type {Found} */ found) {
    return [JSON.stringify([found.axes, found.scoring, found.folds.length, this.#layoutOf(found).heights])];
  }

  plot(/** @type {Found} */ found) {
    const { heights } = this.#layoutOf(found);
    const [x, y] = [0, 1].map((a) => scaleOf(this.theme, found.axes[a]));
    const title = `${metricOf(found)}${found.folds.length > 1 ? " ± SD" : ""}`;
    const scales = { x, y: heights ? axis(this.theme, { title, ...heights }) : y };
    return { datasets: [{ data: [] }], scales };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Found} found
   */
  under(context, found) {
    if (found.axes.length === 1) drawProfile(context, this, this.#layoutOf(found));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Found} found
   */
  over(context, found) {
    drawMap(context, this, this.#layoutOf(found), {
      inUse: candidateInUse(this, found),
      pointed: this.pointed,
      earlier: this.#earlierWinners(found),
    });
  }

  /** @param {number | undefined} candidate */
  #point(candidate) {
    if (candidate === this.pointed) return;
    this.pointed = candidate;
    preview(this, candidate);
  }

  /** @type {CanvasChart["pointer"]} */
  pointer(event, at) {
    const found = this.data;
    if (!found) return;
    const isOver = at.inside && event.type !== "pointerleave" && event.type !== "pointercancel";
    const place = [event.offsetX, event.offsetY];
    const candidate = isOver ? candidateAt(this.#layoutOf(found), this.pixels, place) : undefined;
    this.#point(candidate);
    this.canvas.classList.toggle("draggable", candidate !== undefined);
    if (at.isDrag && event.type === "pointerup" && candidate !== undefined) adopt(this, found, candidate);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const found = this.data;
    const arrow = ARROWS[event.key];
    if (!found || !this.chart || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const layout = this.#layoutOf(found);
    const from = layout.cells.find(({ candidate }) => candidate === this.pointed);
    if (!from) this.#point(found.order[0]);
    else if (arrow) this.#point(candidateToward(layout, this.pixels, from, arrow));
    else adopt(this, found, from.candidate);
  }

  get takesKeys() {
    return true;
  }

  firstUpdated() {
    this.canvas.addEventListener("blur", () => this.#point(undefined));
  }

  describe(/** @type {Found} */ found) {
    return `${super.describe(found)}. The arrow keys move among the settings, and Enter uses one.`;
  }

  /** @param {Found} found */
  #readout(found) {
    const { pointed } = this;
    if (pointed !== undefined) {
      const score = found.failures.has(pointed)
        ? ""
        : spreadOf(found.means[pointed], found.stds[pointed], found.folds.length);
      const words = [score, noteOn(this, found, pointed)].filter(Boolean).join(", ");
      return html`<b>${settingName(found, paramsAt(found, pointed))}</b>: ${words}`;
    }
    const { byShuffle } = this.#winners;
    if (byShuffle.size > 1) {
      const winners = new Set(byShuffle.values()).size;
      return `${byShuffle.size} shuffles of the folds gave ${winners === 1 ? "the same winner" : `${winners} different winners`}.`;
    }
    const isOffMap = found.verdict && candidateInUse(this, found) === undefined;
    return isOffMap
      ? "The setting in use is not among these. Point at one to see it, click to use it."
      : "Point at a setting to see it, click to use it.";
  }

  footer(/** @type {Found} */ found) {
    const { controller, options } = this;
    const reshuffle = () => attempt(() => reshuffleFolds(controller, options.variant));
    const canReshuffle = options.reshuffle !== false && isDrawnAtRandom(searchOf(this)?.cv);
    return html`<div class="readout">
      <p class="help" aria-live="polite">${this.#readout(found)}</p>
      ${canReshuffle ? html`<button @click=${reshuffle}>${icon("reset")}Reshuffle folds</button>` : nothing}
    </div>`;
  }

  table(/** @type {Found} */ found) {
    return candidateTable(this, found);
  }
}
