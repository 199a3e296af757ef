// A search's scores over its first two parameters, filling in as they come: cells for a grid, dots for random draws.
import { html, nothing } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { ARROWS, axis } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { inkOn } from "../../drawing/heat-map.js";
import { drawMarkers } from "../../drawing/markers.js";
import { paramsAt, Standing } from "../../engine/tuning.js";
import { formatScore } from "../../shared/format.js";
import { Mark } from "../../shared/marks.js";
import { icon } from "../../ui/icons.js";
import { cellText, colourScale, drawProfile, GOLD, layOut, scaleOf } from "./common/cells.js";
import {
  adopt,
  candidateInUse,
  candidateTable,
  changeShownSearch,
  metricOf,
  preview,
  SEARCH_KEYS,
  STANDINGS,
  searchOf,
  settingName,
  spreadOf,
  withFolds,
} from "./common/search-chart.js";
import styles from "./common/tuning.css";

/**
 * @import { Marker } from "../../drawing/markers.js"
 * @import { Found } from "../../engine/tuning.js"
 */

const DOT = 18;
const DIAMOND = 3;

/** @extends {CanvasChart<Found>} */
export default class HeatMap extends CanvasChart {
  static properties = { pointed: { state: true } };
  static styles = [CanvasChart.styles, styles];
  static title = "Search";
  /** @readonly */
  static compute = "search";
  static needs = SEARCH_KEYS;
  static slow = true;

  /** @type {ReturnType<typeof layOut> | undefined} */
  #layout;
  /** The winner of each shuffle of the folds, while all else stays the same. */
  #winners = { searchKey: "", byShuffle: /** @type {Map<string, number>} */ (new Map()) };

  constructor() {
    super();
    /** @type {number | undefined} The candidate under the pointer, or the keyboard's cursor. */
    this.pointed = undefined;
  }

  get #cells() {
    return this.#layout?.cells ?? [];
  }

  /** The picture may still be of the data before. @param {Found} found */
  #layoutOf(found) {
    return found === this.#layout?.found ? this.#layout : layOut(found);
  }

  willUpdate() {
    const found = this.data;
    if (!found || found === this.#layout?.found) return;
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
    const whole = hidden.length > 0 ? `the best over ${hidden.join(", ")}` : `mean of ${folds.length} folds`;
    return verdict ? `${whole} · ${settings}` : `${order.length} of ${settings}`;
  }

  /**
   * @param {number} standing
   * @returns {Marker}
   */
  #markerOf(standing) {
    if (standing === Standing.near) return { colour: GOLD, radius: 2 };
    return {
      code: DIAMOND,
      colour: GOLD,
      radius: 4.5,
      marks: standing === Standing.best ? Mark.validation : 0,
    };
  }

  legend(/** @type {Found} */ found) {
    const { low, high, isCut, ramp } = colourScale(this.theme, found);
    const present = [Standing.best, Standing.tied, Standing.near].filter(
      (standing) => !found.verdict || found.standings.includes(standing),
    );
    return [
      { from: `${isCut ? "≤ " : ""}${formatScore(low)}`, ramp, label: formatScore(high) },
      ...present.map((standing) => ({
        label: STANDINGS[standing].replace("one standard error", "1 SE"),
        marker: this.#markerOf(standing),
      })),
      ...(this.#earlierWinners(found).length > 0 ? [{ label: "earlier best", marker: this.#ghost }] : []),
    ];
  }

  get #ghost() {
    return { code: DIAMOND, colour: this.theme.text, radius: 3.5, marks: Mark.wrong };
  }

  paintKey() {
    return [this.pointed, this.data && candidateInUse(this, this.data)];
  }

  plotKey(/** @type {Found} */ found) {
    return [JSON.stringify([found.axes, found.scoring, this.#layoutOf(found).heights])];
  }

  plot(/** @type {Found} */ found) {
    const { heights } = this.#layoutOf(found);
    const [x, y] = [0, 1].map((a) => scaleOf(this.theme, found.axes[a]));
    const scales = { x, y: heights ? axis(this.theme, { title: `${metricOf(found)} ± SD`, ...heights }) : y };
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
   * The size of a cell in pixels; null where there are dots.
   * @param {Found} found
   */
  #cellSize({ axes }) {
    const { width, height } = this.pixels.area;
    const [across, up] = [0, 1].map((a) => (axes[a] ? axes[a].values?.length : 1));
    return across && up && axes.length !== 1
      ? { width: width / across, height: height / up, across, up }
      : null;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Found} found
   */
  over(context, found) {
    const { theme, pixels } = this;
    const { means, standings, verdict } = found;
    const grid = this.#cellSize(found);
    const { width, height } = grid ?? { width: DOT, height: DOT };
    const gap = Math.min(width, height) > 12 ? 2 : 0;
    /** @type {(x: number, y: number, inset?: number) => void} */
    const trace = (x, y, inset = gap / 2) => {
      const [left, top] = [pixels.x(x) - width / 2 + inset, pixels.y(y) - height / 2 + inset];
      context.beginPath();
      context.roundRect(left, top, width - 2 * inset, height - 2 * inset, grid ? gap : DOT);
    };
    context.fillStyle = theme.panel;
    for (let i = 0; grid && i < grid.across * grid.up && gap > 0; i++) {
      trace(i % grid.across, Math.floor(i / grid.across));
      context.fill();
    }

    const { colourOf } = colourScale(theme, found);
    const { cells, cellOf } = this.#layoutOf(found);
    const size = Math.min(13, Math.floor(Math.min(width / 2.9, height / 2)));
    Object.assign(context, { font: `${size}px ${theme.font}`, textAlign: "center", textBaseline: "middle" });
    context.strokeStyle = theme.edge;
    for (const { candidate, x, y } of cells.toReversed()) {
      const score = means[candidate];
      const colour = Number.isNaN(score) ? theme.background : colourOf(score);
      context.fillStyle = colour;
      trace(x, y);
      context.fill();
      if (!grid) context.stroke();
      if (size < 9 && !Number.isNaN(score)) continue;
      const text = cellText(score);
      context.fillStyle = inkOn(colour);
      context.fillText(text, pixels.x(x), pixels.y(y) + 2, width - 6);
    }

    /** @type {(candidate: number | undefined, colour: string, thickness: number) => void} */
    const outline = (candidate, colour, thickness) => {
      if (candidate === undefined) return;
      const { x, y } = cellOf(candidate);
      trace(x, y, grid ? 0 : -1);
      Object.assign(context, { strokeStyle: colour, lineWidth: thickness }).stroke();
    };
    outline(verdict?.best, GOLD, 3.5);
    outline(candidateInUse(this, found), theme.text, 1.5);
    outline(this.pointed, theme.text, 2.5);

    // Where there is a number, the marks keep to the corners above it.
    const [aside, above] = size < 9 ? [0, 0] : [width, height].map((side) => side / 2 - size / 2);
    /** @type {(candidate: number, marker: Marker, side: number) => Marker & { x: number, y: number }} */
    const mark = (candidate, marker, side) => {
      const { x, y } = cellOf(candidate);
      const isOnPale = marker.colour === GOLD && !theme.dark && inkOn(colourOf(means[candidate])) !== "#fff";
      const radius = Number(marker.radius) * (size < 13 ? 0.8 : 1);
      return {
        ...marker,
        ...(isOnPale && { marks: Mark.validation }),
        radius,
        x: pixels.x(x) + side * aside,
        y: pixels.y(y) - above,
      };
    };
    const earlier = this.#earlierWinners(found).filter(
      (winner) => verdict && (aside > 0 || winner !== verdict.best),
    );
    const marks = [
      ...cells
        .toReversed()
        .flatMap(({ candidate }) =>
          standings[candidate] ? mark(candidate, this.#markerOf(standings[candidate]), 1) : [],
        ),
      ...earlier.map((winner) => mark(winner, this.#ghost, -1)),
    ];
    drawMarkers(context, theme, marks.length, (i) => marks[i]);
  }

  /** @param {number | undefined} candidate */
  #point(candidate) {
    if (candidate === this.pointed) return;
    this.pointed = candidate;
    preview(this, candidate);
  }

  /**
   * The cell that costs least, if any has a finite cost.
   * @param {number} left From here, in pixels.
   * @param {number} top
   * @param {(dx: number, dy: number) => number} costOf
   */
  #nearest(left, top, costOf) {
    const { pixels } = this;
    const isRow = Boolean(this.#layout?.heights);
    const costs = this.#cells.map(({ x, y }) => costOf(pixels.x(x) - left, isRow ? 0 : pixels.y(y) - top));
    const least = Math.min(...costs);
    return least < Infinity ? this.#cells[costs.indexOf(least)].candidate : undefined;
  }

  /** @type {CanvasChart["pointer"]} */
  pointer(event, at) {
    const found = this.data;
    if (!found) return;
    const { width, height } = this.#cellSize(found) ?? {
      width: found.axes.length === 1 ? Infinity : 2 * DOT,
      height: 2 * DOT,
    };
    const isOver = at.inside && event.type !== "pointerleave" && event.type !== "pointercancel";
    const costOf = (/** @type {number} */ dx, /** @type {number} */ dy) =>
      isOver && Math.abs(dx) <= width / 2 && Math.abs(dy) <= height / 2 ? Math.hypot(dx, dy) : Infinity;
    const candidate = this.#nearest(event.offsetX, event.offsetY, costOf);
    this.#point(candidate);
    this.canvas.classList.toggle("draggable", candidate !== undefined);
    if (at.isDrag && event.type === "pointerup" && candidate !== undefined) adopt(this, found, candidate);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const found = this.data;
    const from = this.#cells.find(({ candidate }) => candidate === this.pointed);
    const arrow = ARROWS[event.key];
    if (!found || !this.chart || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!from) return this.#point(found.order[0]);
    if (!arrow) return adopt(this, found, from.candidate);
    const next = this.#nearest(this.pixels.x(from.x), this.pixels.y(from.y), (dx, dy) => {
      const ahead = dx * arrow[0] + dy * arrow[1];
      return ahead > 0 ? ahead + 3 * Math.abs(dx * arrow[1] + dy * arrow[0]) : Infinity;
    });
    this.#point(next ?? from.candidate);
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

  #reshuffle() {
    const search = searchOf(this);
    changeShownSearch(
      this,
      withFolds(search, { shuffle: true, randomState: (search.cv.randomState + 1) % 2 ** 32 }),
    );
  }

  /** @param {Found} found */
  #readout(found) {
    const { pointed } = this;
    if (pointed !== undefined) {
      const score = found.problems.get(pointed) ?? spreadOf(found.means[pointed], found.stds[pointed]);
      const standing = STANDINGS[found.standings[pointed]];
      return html`<b>${settingName(found, paramsAt(found, pointed))}</b>: ${score}${standing && `, ${standing}`}`;
    }
    const { byShuffle } = this.#winners;
    if (byShuffle.size < 2) return "Point at a setting to see it, click to use it.";
    const winners = new Set(byShuffle.values()).size;
    return `${byShuffle.size} shuffles of the folds gave ${winners === 1 ? "the same winner" : `${winners} different winners`}.`;
  }

  footer(/** @type {Found} */ found) {
    return html`<div class="readout">
      <p class="help" aria-live="polite">${this.#readout(found)}</p>
      ${this.options.reshuffle === false ? nothing : html`<button @click=${this.#reshuffle}>${icon("reset")}Reshuffle folds</button>`}
    </div>`;
  }

  table(/** @type {Found} */ found) {
    return candidateTable(found);
  }
}
