// A line for each candidate, through an axis for each parameter to its score. A drag along an axis chooses some.

import { html } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { writeWithHalo } from "../../drawing/strokes.js";
import { faded } from "../../drawing/theme.js";
import { shorten } from "../../shared/format.js";
import { CandidateChart } from "./common/candidate-chart.js";
import { ABSENT, columnsOf } from "./common/columns.js";
import { distanceToLine, drawLines, withLines } from "./common/lines.js";
import { colourScale, GOLD } from "./common/score-scale.js";
import { candidateTable } from "./common/search-chart.js";

/**
 * @import { At } from "../../drawing/canvas-input.js"
 * @import { Found } from "../../engine/tuning.js"
 */

/** In pixels: how near an axis a drag must start, and how far it must go not to be a click. */
const GRIP = 12;
const LEAST_DRAG = 6;
const CHARACTER_WIDTH = 6.5;

export default class ParallelCoordinates extends CandidateChart {
  static title = "Search";

  /** @type {WeakMap<Found, ReturnType<typeof columnsOf>>} */
  #columns = new WeakMap();
  /** @type {Map<number, number[]>} The stretch that is chosen on an axis. */
  #brushes = new Map();
  /** @type {{ column: number, from: number, hasMoved: boolean } | undefined} */
  #drag;
  /** @type {Found | undefined} What the brushes were last applied to. */
  #brushed;

  /** @param {Found} found */
  #columnsOf(found) {
    const columns = this.#columns.get(found) ?? columnsOf(found);
    this.#columns.set(found, columns);
    return columns;
  }

  /** @type {(found: Found, candidate: number) => { x: number, y: number }[]} */
  #pointsOf = (found, candidate) =>
    this.#columnsOf(found).map(({ heightOf }, x) => ({ x, y: heightOf(candidate) }));

  /** @param {Found} found */
  #choose(found) {
    const columns = this.#columnsOf(found);
    const isWithin = (/** @type {number} */ candidate) =>
      [...this.#brushes].every(([at, [low, high]]) => {
        const height = columns[at].heightOf(candidate);
        return height >= low && height <= high;
      });
    this.#brushed = found;
    this.pointing.choose(this.#brushes.size > 0 ? new Set(found.order.filter(isWithin)) : undefined);
  }

  /** @param {Found} found */
  #clear(found) {
    this.#brushes.clear();
    this.#choose(found);
  }

  willUpdate() {
    const found = this.data;
    if (!found || found === this.#brushed || this.#brushes.size === 0) return;
    if (found.searchKey === this.#brushed?.searchKey) this.#choose(found);
    else this.#clear(found);
  }

  disconnectedCallback() {
    if (this.#brushed) this.#clear(this.#brushed);
    super.disconnectedCallback();
  }

  /** @returns {number[]} */
  drawn(/** @type {Found} */ found) {
    return withLines(this, found);
  }

  /** @type {CandidateChart["distanceTo"]} */
  distanceTo(found, candidate, at) {
    return distanceToLine(this, this.#pointsOf(found, candidate), at);
  }

  detail(/** @type {Found} */ found) {
    const settings = counted(found.means.length, "setting");
    const drawn = this.drawn(found).length;
    return found.verdict && drawn === found.means.length
      ? `a line for each of ${settings}`
      : `${drawn} of ${settings}`;
  }

  legend(/** @type {Found} */ found) {
    return [
      colourScale(this.theme, [found]).legend,
      { label: "winner", line: GOLD },
      ...(found.doubts.size > 0 ? [{ label: "doubtful", line: this.theme.muted, dash: [4, 3] }] : []),
    ];
  }

  plot(/** @type {Found} */ found) {
    const columns = this.#columnsOf(found);
    const lowest = columns.some(({ ticks }) => ticks[0].height === ABSENT) ? ABSENT : 0;
    const hidden = { type: "linear", display: false };
    return {
      datasets: [{ data: [] }],
      scales: {
        x: { ...hidden, min: -0.45, max: columns.length - 0.55 },
        y: { ...hidden, min: lowest - 0.03, max: 1.03 },
      },
      options: { layout: { padding: { top: 22 } } },
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Found} found
   */
  over(context, found) {
    const { colourOf } = colourScale(this.theme, [found]);
    drawLines(context, this, found, {
      pointsOf: (candidate) => this.#pointsOf(found, candidate),
      colourOf: (candidate) =>
        found.failures.has(candidate) ? this.theme.edge : colourOf(found.means[candidate]),
    });
    for (const [at, column] of this.#columnsOf(found).entries()) this.#drawColumn(context, at, column);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} at
   * @param {import("./common/columns.js").Column} column
   */
  #drawColumn(context, at, { name, ticks }) {
    const { theme, pixels } = this;
    const x = pixels.x(at);
    const room = Math.floor((pixels.x(1) - pixels.x(0)) / CHARACTER_WIDTH);
    context.fillStyle = theme.edge;
    context.fillRect(x - 0.5, pixels.y(1), 1, pixels.y(0) - pixels.y(1));
    const [low, high] = this.#brushes.get(at) ?? [0, 0];
    context.fillStyle = faded(theme.text, 0.2);
    context.fillRect(x - GRIP / 2, pixels.y(high), GRIP, pixels.y(low) - pixels.y(high));
    Object.assign(context, {
      textAlign: "center",
      textBaseline: "middle",
      font: `600 12px ${theme.font}`,
      fillStyle: theme.text,
    });
    context.fillText(shorten(name, room), x, pixels.area.top - 12);
    context.font = `11px ${theme.font}`;
    for (const { height, label } of ticks)
      writeWithHalo(context, theme.background, shorten(label, room), x, pixels.y(height));
  }

  /** The axis that a place is on, if any. @param {At} at */
  #columnAt(at) {
    const column = Math.round(at.x);
    return at.inside && this.distance({ x: column, y: at.y }, at) <= GRIP ? column : undefined;
  }

  hasHandle(/** @type {At} */ at) {
    return this.#columnAt(at) !== undefined;
  }

  /** @type {CandidateChart["pointer"]} */
  pointer(event, at) {
    const found = this.data;
    if (event.type === "pointerdown") {
      const column = this.#columnAt(at);
      this.#drag = column === undefined ? undefined : { column, from: at.y, hasMoved: false };
    }
    const drag = at.isDrag ? this.#drag : undefined;
    if (drag) drag.hasMoved ||= Math.abs(this.pixels.y(drag.from) - event.offsetY) > LEAST_DRAG;
    if (!found || !drag?.hasMoved) return super.pointer(event, at);
    this.pointing.point(undefined);
    this.#brushes.set(drag.column, [Math.min(drag.from, at.y), Math.max(drag.from, at.y)]);
    this.#choose(found);
  }

  hint() {
    return "Click a line to use it. Drag along an axis to filter.";
  }

  buttons(/** @type {Found} */ found) {
    return this.#brushes.size > 0
      ? html`<button @click=${() => this.#clear(found)}>Show all</button>`
      : super.buttons(found);
  }

  table(/** @type {Found} */ found) {
    return candidateTable(this, found);
  }
}
