// What the ROC, DET and precision-recall charts share: their curves, and a threshold that can be dragged along them.

import { formatNumber, formatScore } from "../shared/format.js";
import { clamp, sum } from "../shared/numbers.js";
import { setThreshold, thresholdOf } from "../state/acts/threshold.js";
import { line, pointsOf } from "./axes.js";
import { CanvasChart } from "./canvas-chart.js";
import { ARROWS } from "./canvas-input.js";
import { namedLegend } from "./legend.js";
import { circle } from "./strokes.js";
import { faded, partColour } from "./theme.js";
import { DIAGONAL, unitSquare } from "./unit-square.js";

/**
 * @typedef {ReturnType<typeof import("../charts/fit/ranking.task.js").default>} Data
 * @typedef {Data["curves"][number]} Curve
 */

/** @param {number} threshold */
const rounded = (threshold) => Number(threshold.toPrecision(6));

/** @extends {CanvasChart<Data>} */
export class RankingChart extends CanvasChart {
  /** @readonly */
  static compute = "ranking";
  static settings = ["threshold", "epoch"];

  isRoc = true;
  titles = ["", ""];
  areaName = "";

  /** @returns {import("../catalog/tasks.js").Request<"ranking">} */
  request() {
    return { ...super.request(), isRoc: this.isRoc };
  }

  /** The curve of a model that guesses. */
  chance(/** @type {Data} */ _data) {
    return DIAGONAL;
  }

  /** @param {Data} data */
  #judged({ curves, part }) {
    return curves.filter((curve) => curve.part === part);
  }

  /**
   * @param {Data} data
   * @param {Curve} curve
   */
  #colour({ cut }, curve) {
    return cut ? partColour(this.theme, curve.part) : this.theme.classColour(curve.code);
  }

  detail(/** @type {Data} */ data) {
    const areas = this.#judged(data).map(({ area }) => area);
    const mean = sum(areas) / areas.length;
    return `${data.cut ? "" : "mean "}${this.areaName} ${formatScore(mean)}`;
  }

  legend(/** @type {Data} */ data) {
    const { cut, curves } = data;
    return namedLegend(
      curves.map((curve) => (cut ? curve.part : curve.label)),
      (at, name) => ({
        label: cut ? name : `${name}: ${formatScore(curves[at].area)}`,
        line: this.#colour(data, curves[at]),
      }),
    );
  }

  plot(/** @type {Data} */ data) {
    const curves = data.curves.map((curve) =>
      line(pointsOf(curve.xs, curve.ys), this.#colour(data, curve), {
        borderWidth: curve.part === data.part ? 2 : 1.25,
        order: curve.part === data.part ? 0 : 1,
        // Recall falls along the list. With these steps the area underneath is the average precision.
        stepped: !this.isRoc && "before",
      }),
    );
    return unitSquare(this.theme, {
      titles: this.titles,
      curves,
      guide: { name: "Chance", points: this.chance(data) },
      tooltip(curve, at, shares) {
        const { label, part, thresholds } = data.curves[curve];
        return [`${label}, ${part}`, ...shares, `Threshold: ${formatNumber(thresholds[at])}`];
      },
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, { point }) {
    this.canvas.classList.toggle("draggable", Boolean(point));
    if (!point) return;
    const { theme, pixels } = this;
    for (const [radius, colour] of /** @type {const} */ ([
      [10, faded(theme.accent, 0.2)],
      [6, theme.background],
      [4.5, theme.accent],
    ])) {
      context.fillStyle = colour;
      context.fill(circle(pixels.x(point.x), pixels.y(point.y), radius));
    }
  }

  /** @type {CanvasChart["pointer"]} */
  pointer(_event, at) {
    const { data } = this;
    if (!data?.cut || !at.isDrag) return;
    const [{ xs, ys, thresholds }] = this.#judged(data);
    const distances = xs.map((x, i) => this.distance({ x, y: ys[i] }, at));
    this.#cutAt(thresholds[distances.indexOf(Math.min(...distances))]);
  }

  /** @param {number} value */
  #cutAt(value) {
    setThreshold(this.controller, rounded(value), this.options.variant);
  }

  /** @type {CanvasChart["hasHandle"]} */
  hasHandle(at) {
    const point = this.data?.point;
    return point ? this.distance(point, at) <= at.reach : false;
  }

  get takesKeys() {
    return Boolean(this.data?.cut);
  }

  /** Right and up call more rows positive, which is the way that the ROC curve runs. @param {KeyboardEvent} event */
  key(event) {
    const { data } = this;
    if (!data?.cut || !Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    const present = thresholdOf(this.controller, this.options.variant, data.cut.tuned);
    const ahead = Array.from(this.#judged(data)[0].thresholds, rounded)
      .filter((value) => (right > down ? value < present : value > present))
      .sort((a, b) => Math.abs(a - present) - Math.abs(b - present));
    if (ahead.length > 0) this.#cutAt(ahead[clamp(event.shiftKey ? 4 : 0, 0, ahead.length - 1)]);
  }

  describe(/** @type {Data} */ data) {
    return `${super.describe(data)}${data.cut ? ". The arrow keys move the threshold." : ""}`;
  }

  table(/** @type {Data} */ { curves }) {
    return {
      columns: ["Part", "Class", "Threshold", ...this.titles],
      rows: curves.flatMap(({ part, label, xs, ys, thresholds }) =>
        Array.from(xs, (x, i) => [part, label, thresholds[i], x, ys[i]]),
      ),
    };
  }
}
