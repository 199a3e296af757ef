// A search's scores over its first two parameters, filling in as they come: cells for a grid, dots for random draws.

import { nothing } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { axis } from "../../drawing/axes.js";
import { differs } from "../../drawing/canvas-chart.js";
import { isInGrid, paramsAt, Standing, variesAlong } from "../../engine/tuning.js";
import { formatCount } from "../../shared/format.js";
import { valueName } from "../../state/labels.js";
import { select } from "../../ui/fields.js";
import { CandidateChart } from "./common/candidate-chart.js";
import { drawProfile, layOut, oneGrid, scaleOf } from "./common/cells.js";
import { countOf, drawMap, ghostOf, hatch, isMarked, markerOf } from "./common/map-picture.js";
import { candidateAt, candidateToward } from "./common/map-places.js";
import { colourScale, GOLD } from "./common/score-scale.js";
import { candidateInUse, candidateTable, metricOf, STANDINGS } from "./common/search-chart.js";

/**
 * @import { LegendEntry } from "../../drawing/legend.js"
 * @import { Found } from "../../engine/tuning.js"
 */

const SWATCH = { left: 1, top: -5, width: 14, height: 10 };

/** @type {(label: string, outline: string, isHatched?: boolean) => LegendEntry} */
const cellEntry = (label, outline, isHatched) => ({
  label,
  draw(context, { text }) {
    context.beginPath();
    context.rect(SWATCH.left, SWATCH.top, SWATCH.width, SWATCH.height);
    Object.assign(context, { strokeStyle: outline, lineWidth: isHatched ? 1 : 1.5 }).stroke();
    if (isHatched) hatch(context, SWATCH, text);
  },
});

/**
 * Its mark or, where too many have it to be marked, their number.
 * @param {Found} found
 * @param {number} standing
 * @returns {LegendEntry}
 */
function standingEntry(found, standing) {
  const label = STANDINGS[standing].replace("one standard error", "1 SE");
  return isMarked(found, standing)
    ? { label, marker: markerOf(standing) }
    : { label: `${formatCount(countOf(found, standing))} ${label}`, fill: "transparent" };
}

export default class HeatMap extends CandidateChart {
  static properties = { gridAt: { state: true } };
  static title = "Search";
  static sharesScale = true;

  /** @type {{ key: unknown[], layout: import("./common/cells.js").Layout } | undefined} */
  #shown;
  /** The winner of each shuffle of the folds, while all else stays the same. */
  #winners = { searchKey: "", byShuffle: /** @type {Map<string, number>} */ (new Map()) };

  constructor() {
    super();
    /** @type {number | undefined} Which of several grids was asked for; until then, the winner's. */
    this.gridAt = undefined;
  }

  /** @param {Found} found */
  #gridOf(found) {
    const { grids, verdict } = found;
    const winners = verdict ? grids.findIndex((axes) => isInGrid(axes, paramsAt(found, verdict.chosen))) : 0;
    return this.gridAt !== undefined && this.gridAt < grids.length ? this.gridAt : Math.max(0, winners);
  }

  /** The picture may still be of the data before. @param {Found} found */
  #layoutOf(found) {
    const at = this.#gridOf(found);
    const beside = this.beside.filter(({ scoring }) => scoring === found.scoring);
    const key = [found, at, ...beside];
    if (!this.#shown || differs(this.#shown.key, key))
      this.#shown = { key, layout: layOut(oneGrid(found, at), beside) };
    return this.#shown.layout;
  }

  willUpdate() {
    const found = this.data;
    if (!found) return this.pointing.point(undefined);
    const isSame = this.#winners.searchKey === found.searchKey;
    if (!isSame) this.#winners = { searchKey: found.searchKey, byShuffle: new Map() };
    if (found.verdict) this.#winners.byShuffle.set(found.shuffleKey, found.verdict.chosen);
    if (!isSame) this.pointing.point(undefined);
  }

  /** @param {Found} found */
  #earlierWinners({ shuffleKey }) {
    return [...this.#winners.byShuffle].flatMap(([other, winner]) => (other === shuffleKey ? [] : winner));
  }

  heading(/** @type {Found} */ found) {
    return metricOf(found);
  }

  menu(/** @type {Found} */ found) {
    if (found.grids.length === 1) return nothing;
    const grids = found.grids.map((axes, at) => {
      const fixed = axes.filter((one) => !variesAlong(one));
      return /** @type {const} */ ([
        at,
        fixed.length > 0 ? valueName(fixed[0].values?.[0]) : `Grid ${at + 1}`,
      ]);
    });
    return select("Grid to show", grids, this.#gridOf(found), (at) => (this.gridAt = at));
  }

  detail(/** @type {Found} */ found) {
    const { order, means, folds, verdict, rounds } = found;
    const { axes } = this.#layoutOf(found).found;
    const settings = counted(means.length, "setting");
    const hidden = axes
      .slice(2)
      .filter(variesAlong)
      .map(({ name }) => name);
    const scored = rounds
      ? "each in the last round that it reached"
      : folds.length > 1
        ? `mean of ${folds.length} folds`
        : "on the validation rows";
    const whole = hidden.length > 0 ? `the best over ${hidden.join(", ")}` : scored;
    return verdict ? `${whole} · ${settings}` : `${order.length} of ${settings}`;
  }

  legend(/** @type {Found} */ found) {
    const { edge, text } = this.theme;
    const present = [Standing.best, Standing.tied, Standing.near].filter(
      (standing) => !found.verdict || found.standings.includes(standing),
    );
    return [
      colourScale(this.theme, this.#layoutOf(found).searches).legend,
      ...present.map((standing) => standingEntry(found, standing)),
      ...(found.verdict?.chosen === found.verdict?.best ? [] : [cellEntry("simplest", GOLD)]),
      ...(found.doubts.size > 0 ? [cellEntry("doubtful", edge, true)] : []),
      ...(candidateInUse(this, found) === undefined ? [] : [cellEntry("in use", text)]),
      ...(this.#earlierWinners(found).length > 0
        ? [{ label: "earlier best", marker: ghostOf(this.theme) }]
        : []),
    ];
  }

  paintKey() {
    return [this.pointing.candidate, this.gridAt, this.data && candidateInUse(this, this.data)];
  }

  plotKey(/** @type {Found} */ found) {
    const { found: shown, heights } = this.#layoutOf(found);
    return [JSON.stringify([shown.axes, found.scoring, found.folds.length, heights])];
  }

  plot(/** @type {Found} */ found) {
    const { found: shown, heights } = this.#layoutOf(found);
    const [x, y] = [0, 1].map((a) => scaleOf(this.theme, shown.axes[a]));
    const title = `${metricOf(found)}${found.folds.length > 1 ? " ± SD" : ""}`;
    const scales = { x, y: heights ? axis(this.theme, { title, ...heights }) : y };
    return { datasets: [{ data: [] }], scales };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Found} found
   */
  under(context, found) {
    const layout = this.#layoutOf(found);
    if (layout.heights) drawProfile(context, this, layout);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Found} found
   */
  over(context, found) {
    drawMap(context, this, this.#layoutOf(found), {
      inUse: candidateInUse(this, found),
      pointed: this.pointing.candidate,
      earlier: this.#earlierWinners(found),
    });
  }

  drawn(/** @type {Found} */ found) {
    return this.#layoutOf(found).cells.map(({ candidate }) => candidate);
  }

  /** @type {CandidateChart["candidateAt"]} */
  candidateAt(found, at) {
    return candidateAt(this.#layoutOf(found), this.pixels, at);
  }

  /** @type {CandidateChart["candidateToward"]} */
  candidateToward(found, from, arrow) {
    const layout = this.#layoutOf(found);
    return candidateToward(layout, this.pixels, layout.cellOf(from), arrow);
  }

  hint(/** @type {Found} */ found) {
    const { byShuffle } = this.#winners;
    if (byShuffle.size > 1) {
      const winners = new Set(byShuffle.values()).size;
      return `${byShuffle.size} shuffles of the folds gave ${winners === 1 ? "the same winner" : `${winners} different winners`}.`;
    }
    return found.verdict && this.#canLeaveMap(found) && candidateInUse(this, found) === undefined
      ? "The setting in use is not among these. Click one to use it."
      : super.hint(found);
  }

  /** Whether a control on screen sets a searched parameter. A figure may have none. @param {Found} found */
  #canLeaveMap({ axes }) {
    const { controls } = this.controller;
    return (
      controls?.some(({ name }) => axes.some(({ key, param }) => name === key || name === param)) ?? true
    );
  }

  table(/** @type {Found} */ found) {
    return candidateTable(this, found);
  }
}
