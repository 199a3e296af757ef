// A chart of the data's rows as markers. Chart.js knows where they are, for its tooltips, and they are drawn here.
import { html, nothing } from "lit";
import { NO_TARGET } from "../../js/inspect/index.js";
import { formatCount, formatNumber, formatValue, shorten } from "../shared/format.js";
import { Mark } from "../shared/marks.js";
import { clamp } from "../shared/numbers.js";
import { select } from "../ui/fields.js";
import { axis, GUTTER, pointsOf } from "./axes.js";
import { CanvasChart } from "./canvas-chart.js";
import { classLegend } from "./legend.js";
import { drawMarkers, markerRadius } from "./markers.js";
import { diverging } from "./theme.js";

/**
 * @import { LegendEntry } from "./legend.js"
 *
 * @typedef {object} PointData
 * @property {import("../engine/worker/points.js").Points} points
 * @property {string[]} titles Of the two axes.
 * @property {{ x: number[], y: number[] }} frame
 * @property {unknown[]} [predicted]
 * @property {string[]} [names] The features that could be drawn.
 * @property {number} [supportCount]
 */

const RAMP_STEPS = 8;
/** Menus of more features than this are slow to make and no use to read. */
const MOST_LISTED = 300;

/** @param {number} marks */
const partOf = (marks) => (marks & Mark.test ? "test" : marks & Mark.validation ? "validation" : "train");

/**
 * @template {PointData} [Data=any]
 * @extends {CanvasChart<Data>}
 */
export class PointChart extends CanvasChart {
  /** Whether an amount is shown by its marker's colour, since it is on neither axis. */
  coloursAmounts(/** @type {Data} */ _data) {
    return false;
  }

  /** Whether its task fits the axes to the plot's shape, so that distances are true. */
  needsAspect = false;

  /** @returns {import("../state/controller.js").Options | null} */
  request() {
    if (!this.needsAspect) return super.request();
    const width = this.size.width - GUTTER.left - GUTTER.right;
    const height = this.size.height - GUTTER.top - GUTTER.bottom;
    const isMeasured = width > 0 && height > 0;
    return isMeasured ? { ...super.request(), aspect: Number((width / height).toFixed(2)) } : null;
  }

  plotKey(/** @type {Data} */ { points, frame, titles }) {
    return [points.id, JSON.stringify([frame, titles])];
  }

  /** @returns {import("./canvas-chart.js").Plot} */
  plot(/** @type {Data} */ { points, frame, titles }) {
    const [x, y] = [frame.x, frame.y].map(([min, max], i) =>
      axis(this.theme, { title: titles[i], min, max, grid: false }),
    );
    return {
      datasets: [
        { data: pointsOf(points.xs, points.ys), pointRadius: 0, pointHoverRadius: 0, pointHitRadius: 6 },
      ],
      scales: { x, y },
      tooltip: ({ dataIndex }) => {
        const data = /** @type {Data} */ (this.data);
        const cells = this.#cells(data, dataIndex);
        return this.#columns(data).map((column, j) => `${column}: ${formatValue(cells[j])}`);
      },
    };
  }

  /** @param {Data} data */
  #columns({ points, titles, predicted }) {
    return [
      "Row",
      "Part",
      ...titles,
      ...(this.#showsTarget(points, titles) ? [points.target] : []),
      ...(predicted ? ["Predicted"] : []),
    ];
  }

  /**
   * @param {Data["points"]} points
   * @param {string[]} titles
   */
  #showsTarget(points, titles) {
    return points.classes !== null || !titles.some((title) => title.endsWith(points.target));
  }

  /**
   * @param {Data} data
   * @param {number} i
   */
  #cells({ points, titles, predicted }, i) {
    const { numbers, marks, xs, ys, targets, classes } = points;
    const target = this.#showsTarget(points, titles) ? [classes ? classes[targets[i]] : targets[i]] : [];
    return [numbers[i], partOf(marks[i]), xs[i], ys[i], ...target, ...(predicted ? [predicted[i]] : [])];
  }

  table(/** @type {Data} */ data) {
    const { rows } = data.points;
    const inOrder = [...rows.keys()].sort((a, b) => rows[a] - rows[b]);
    return { columns: this.#columns(data), rows: inOrder.map((i) => this.#cells(data, i)) };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    const { xs, ys, targets, marks, classes, targetRange } = data.points;
    const { theme, pixels } = this;
    const { left, right, top, bottom } = pixels.area;
    const radius = this.radiusOf(data);
    const [low, high] = targetRange;
    const ramp = this.#hasRamp(data) && !classes ? this.#ramp() : null;
    // A point off the axes stays at their edge.
    drawMarkers(context, theme, xs.length, (i) => ({
      x: clamp(pixels.x(xs[i]), left, right),
      y: clamp(pixels.y(ys[i]), top, bottom),
      code: classes ? targets[i] : 0,
      colour: classes
        ? undefined
        : (ramp?.[Math.round((2 * RAMP_STEPS * (targets[i] - low)) / (high - low))] ?? theme.classColour(1)),
      outline: ramp ? theme.muted : undefined,
      marks: marks[i],
      radius,
    }));
  }

  /** Of the markers, in pixels. */
  radiusOf(/** @type {Data} */ { points }) {
    return markerRadius(points.xs.length, this.pixels.area);
  }

  /** @param {Data} data */
  #hasRamp(data) {
    return this.coloursAmounts(data) && data.points.target !== NO_TARGET;
  }

  #ramp() {
    return Array.from({ length: 2 * RAMP_STEPS + 1 }, (_, i) => diverging(this.theme, i / RAMP_STEPS - 1));
  }

  /** @returns {LegendEntry[]} */
  legend(/** @type {Data} */ data) {
    const { classes, parts, target, targetRange } = data.points;
    const [from, to] = targetRange.map((value) => formatNumber(value));
    const amounts = this.#hasRamp(data)
      ? [{ from: `${target}: ${from}`, ramp: this.#ramp(), label: to }]
      : [];
    const targets = classes ? classLegend(classes) : amounts;
    // A bare 0 or 1 does not say what it answers.
    if (classes && target !== "y" && typeof classes[0] !== "string")
      targets[0].from = `${shorten(target, 20)}:`;
    if (this.options.brief) return targets;
    const marked = parts.length > 1 ? parts : [];
    return [
      ...targets,
      ...marked.map((part) => this.markEntry(part, part === "train" ? 0 : Mark[part])),
      ...(classes && data.predicted ? [this.markEntry("wrong", Mark.wrong)] : []),
      ...(data.supportCount === undefined ? [] : [this.markEntry("support vector", Mark.support)]),
    ];
  }

  /**
   * @param {string} label
   * @param {number} marks
   */
  markEntry(label, marks) {
    const colour = marks === Mark.wrong ? this.theme.muted : this.theme.edge;
    return { label, marker: { colour, marks, radius: 3.5 } };
  }

  detail(/** @type {Data} */ { points, supportCount }) {
    const notes = [
      points.sampledFrom &&
        `a sample of ${formatCount(points.xs.length)} of the ${formatCount(points.sampledFrom)} rows`,
      supportCount !== undefined && `${formatCount(supportCount)} support vectors`,
    ];
    return notes.filter(Boolean).join(" · ");
  }

  describe(/** @type {Data} */ data) {
    const { marks, classes } = data.points;
    const wrong =
      classes && data.predicted
        ? `, ${marks.filter((mark) => mark & Mark.wrong).length} predicted wrongly`
        : "";
    return `${super.describe(data)}: ${marks.length} points${wrong}`;
  }

  /**
   * The menus that choose between the principal components and two features.
   * @param {Data} data
   */
  planeMenus({ names = [] }) {
    if (names.length <= 2 || this.options.features || this.options.choosePlane !== true) return nothing;
    const { features } = this.controller.view;
    const listed = names.slice(0, MOST_LISTED);
    const options = listed.map((name) => /** @type {[string | null, string]} */ ([name, name]));
    const choose = (/** @type {number} */ axisIndex) => (/** @type {string | null} */ name) => {
      const [other] = [features?.[1 - axisIndex] ?? [], listed].flat().filter((one) => one !== name);
      this.controller.setView({
        features: name === null ? undefined : axisIndex === 0 ? [name, other] : [other, name],
      });
    };
    return html`<div class="row controls">
      Drawn on ${select("Horizontal axis", [[null, "principal components"], ...options], features?.[0] ?? null, choose(0))}
      ${features ? html`and ${select("Vertical axis", options, features[1], choose(1))}` : nothing}
    </div>`;
  }
}
