// A line for each fold: the rows that it holds out, their classes, and the score on them.
import { counted } from "../../../js/inspect/index.js";
import { axis, categoryAxis } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { classLegend } from "../../drawing/legend.js";
import { formatPercent, formatScore } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";
import { metricOf, SEARCH_KEYS, spreadOf } from "./common/search-chart.js";

/** @typedef {Awaited<ReturnType<typeof import("./folds.task.js").default>>} Data */

const [BALANCE_WIDTH, SCORE_WIDTH, GAP] = [56, 52, 10];

/** @extends {CanvasChart<Data>} */
export default class Folds extends CanvasChart {
  static title = "Folds";
  static needs = SEARCH_KEYS;
  static slow = true;

  detail(/** @type {Data} */ data) {
    if (Number.isNaN(data.meanScore)) return "not scored yet";
    return `${data.isWinner ? "the best setting" : metricOf(data)}: ${spreadOf(data.meanScore, data.stdScore, data.foldScores.length)}`;
  }

  /** @type {(data: Data, code: number) => string} */
  #colourOf = ({ classes }, code) => (classes ? this.theme.classColour(code) : this.theme.accent);

  legend(/** @type {Data} */ data) {
    const heldOut = classLegend(data.classes ?? [""]).map(({ label, fill }, code) => ({
      label: code > 0 ? label : `held out${data.classes ? `: ${label}` : ""}`,
      fill: fill ?? this.#colourOf(data, code),
    }));
    return [{ label: "trained on", fill: this.theme.line }, ...heldOut];
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ { rows, counts, classes, foldScores, ...data }) {
    const { theme } = this;
    const labels = counts.map((_, fold) => `Fold ${fold + 1}`);
    return {
      type: "bar",
      // Unseen bars, for their tooltips.
      datasets: [
        {
          data: counts.map((_, fold) => ({ x: rows, y: String(fold) })),
          backgroundColor: "transparent",
          hoverBackgroundColor: "transparent",
        },
      ],
      scales: {
        x: axis(theme, { title: "Rows outside the test set", min: 0, max: rows, grid: false }),
        y: { ...categoryAxis(theme, { labels }), border: { display: false } },
      },
      options: {
        indexAxis: "y",
        layout: { padding: { top: 16, right: SCORE_WIDTH + (classes ? BALANCE_WIDTH + GAP : 0) } },
      },
      tooltip: ({ dataIndex: fold }) => [
        `${labels[fold]}: ${counted(sum(counts[fold]), "row")} held out`,
        ...(classes ?? [])
          .slice(0, 8)
          .map(
            (label, code) =>
              `${label}: ${counts[fold][code]} (${formatPercent(counts[fold][code] / sum(counts[fold]))})`,
          ),
        `${metricOf(data)}: ${formatScore(foldScores[fold])}`,
      ],
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    const { stripes, counts, classes, foldScores } = data;
    const { theme, size } = this;
    const { left, right, top, width, height } = this.pixels.area;
    const pitch = height / counts.length;
    const thickness = Math.min(30, 0.76 * pitch);
    /** @type {(fold: number, from: number, length: number, colour: string) => void} */
    const bar = (fold, from, length, colour) => {
      context.fillStyle = colour;
      context.fillRect(from, top + pitch * (fold + 0.5) - thickness / 2, length, thickness);
    };
    Object.assign(context, { font: `12px ${theme.font}`, textAlign: "right", textBaseline: "middle" });
    for (const [fold, tally] of counts.entries()) {
      bar(fold, left, width, theme.line);
      let from = right + GAP;
      for (const [code, count] of classes ? tally.entries() : []) {
        const length = (BALANCE_WIDTH * count) / sum(tally);
        bar(fold, from, length, theme.classColour(code));
        from += length;
      }
      context.fillStyle = theme.text;
      if (pitch > 11)
        context.fillText(
          formatScore(foldScores[fold]),
          size.width,
          top + pitch * (fold + 0.5),
          SCORE_WIDTH - 4,
        );
    }
    // Whole pixels, so that neighbours leave no seam.
    const edge = (/** @type {number} */ i) =>
      Math.round(devicePixelRatio * (left + (width * i) / stripes.length)) / devicePixelRatio;
    for (const [i, { fold, code }] of stripes.entries())
      if (fold >= 0) bar(fold, edge(i), edge(i + 1) - edge(i), this.#colourOf(data, code));
    Object.assign(context, { font: `11px ${theme.font}`, fillStyle: theme.muted });
    if (pitch > 11) context.fillText("score", size.width, top - 7);
    if (classes) context.fillText("balance", right + GAP + BALANCE_WIDTH - 6, top - 7);
  }

  table(/** @type {Data} */ data) {
    const { counts, classes, foldScores } = data;
    return {
      columns: ["Fold", "Rows held out", ...(classes ?? []).map(String), metricOf(data)],
      rows: counts.map((tally, fold) => [fold + 1, sum(tally), ...(classes ? tally : []), foldScores[fold]]),
    };
  }
}
