// A line for each fold: the rows that it holds out, their classes, and the score on them.

import { html, nothing } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { axis, categoryAxis } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { namedLegend } from "../../drawing/legend.js";
import { formatCount, formatPercent, formatScore } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";
import { metricOf, SEARCH_KEYS, spreadOf } from "./common/search-chart.js";

/** @typedef {Awaited<ReturnType<typeof import("./folds.task.js").default>>} Data */

/** The lines under the folds, which show what each row is. @param {Data} data */
const keysOf = ({ classStripes, groupStripes }) => [
  ...(classStripes ? [{ name: "Class", stripes: classStripes }] : []),
  ...(groupStripes ? [{ name: "Group", stripes: groupStripes }] : []),
];

const [BALANCE_WIDTH, SCORE_WIDTH, GAP] = [56, 52, 10];
const MOST_NAMES = 14;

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
    const heldOut = namedLegend(data.classes ?? [""], (code, label) => ({
      label: code > 0 ? label : `held out${data.classes ? `: ${label}` : ""}`,
      fill: this.#colourOf(data, code),
    }));
    return [{ label: "trained on", fill: this.theme.line }, ...heldOut];
  }

  footer(/** @type {Data} */ { lines, counts, rows, scoredRows }) {
    const notes = [
      lines.length < counts.length &&
        `${lines.length} of the ${counted(counts.length, "fold")} are drawn. The table has them all.`,
      scoredRows < rows &&
        `The scores are from halving's last round, on ${formatCount(scoredRows)} of these ${counted(rows, "row")}.`,
    ].filter(Boolean);
    return notes.length > 0 ? html`<p class="help">${notes.join(" ")}</p>` : nothing;
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ data) {
    const { rows, counts, trainSizes, lines, classes, foldScores, groupStripes } = data;
    const { theme } = this;
    const labels = [...lines.map(({ fold }) => `Fold ${fold + 1}`), ...keysOf(data).map(({ name }) => name)];
    /** @param {number} fold */
    const describe = (fold) => [
      `Fold ${fold + 1}: ${counted(sum(counts[fold]), "row")} held out, ${formatCount(trainSizes[fold])} trained on`,
      ...(classes ?? [])
        .slice(0, 8)
        .map(
          (label, code) =>
            `${label}: ${counts[fold][code]} (${formatPercent(counts[fold][code] / sum(counts[fold]))})`,
        ),
      `${metricOf(data)}: ${formatScore(foldScores[fold])}`,
    ];
    const names = categoryAxis(theme, { labels });
    // Chart.js would thin out the names of the class and group lines too.
    const step = Math.ceil(labels.length / MOST_NAMES);
    const nameAt = (/** @type {number} */ at) =>
      at >= lines.length || (at % step === 0 && at + step <= lines.length) ? labels[at] : "";
    return {
      type: "bar",
      // Unseen bars, for their tooltips.
      datasets: [
        {
          data: lines.map((_, at) => ({ x: rows, y: String(at) })),
          backgroundColor: "transparent",
          hoverBackgroundColor: "transparent",
        },
      ],
      scales: {
        x: axis(theme, {
          title: `Rows outside the test set${groupStripes ? ", by group" : ""}`,
          min: 0,
          max: rows,
          grid: false,
        }),
        y: {
          ...names,
          ticks: { ...names.ticks, autoSkip: false, callback: nameAt },
          border: { display: false },
        },
      },
      options: {
        indexAxis: "y",
        layout: { padding: { top: 16, right: SCORE_WIDTH + (classes ? BALANCE_WIDTH + GAP : 0) } },
      },
      tooltip: ({ dataIndex }) => describe(lines[dataIndex].fold),
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    const { lines, counts, classes, foldScores } = data;
    const { theme, size } = this;
    const { left, right, top, width, height } = this.pixels.area;
    const keys = keysOf(data);
    const pitch = height / (lines.length + keys.length);
    const thickness = Math.min(30, 0.76 * pitch);
    /** @type {(line: number, from: number, length: number, colour: string) => void} */
    const bar = (line, from, length, colour) => {
      context.fillStyle = colour;
      context.fillRect(from, top + pitch * (line + 0.5) - thickness / 2, length, thickness);
    };
    /** @type {(line: number, stripes: ArrayLike<number>, colourOf: (value: number) => string) => void} */
    const striped = (line, stripes, colourOf) => {
      // Whole pixels, so that neighbours leave no seam.
      const edge = (/** @type {number} */ i) =>
        Math.round(devicePixelRatio * (left + (width * i) / stripes.length)) / devicePixelRatio;
      const values = Array.from(stripes);
      for (const [i, value] of values.entries()) {
        const isLone = value >= 0 && values[i - 1] < 0 && values[i + 1] < 0;
        const length = edge(i + 1) - edge(i);
        // A lone stripe reaches back over the one before, so that it is never too thin to see.
        const shown = isLone ? Math.max(length, 1 / devicePixelRatio) : length;
        bar(line, edge(i + 1) - shown, shown, colourOf(value));
      }
    };
    const ofRole = (/** @type {number} */ role) =>
      role >= 0 ? this.#colourOf(data, role) : role === -1 ? theme.line : "transparent";
    const ofGroup = (/** @type {number} */ group) => (group % 2 ? theme.edge : theme.muted);
    Object.assign(context, { font: `12px ${theme.font}`, textAlign: "right", textBaseline: "middle" });
    for (const [line, { fold, stripes }] of lines.entries()) {
      striped(line, stripes, ofRole);
      let from = right + GAP;
      for (const [code, count] of classes ? counts[fold].entries() : []) {
        const length = (BALANCE_WIDTH * count) / sum(counts[fold]);
        bar(line, from, length, theme.classColour(code));
        from += length;
      }
      context.fillStyle = theme.text;
      const middle = top + pitch * (line + 0.5);
      if (pitch > 11) context.fillText(formatScore(foldScores[fold]), size.width, middle, SCORE_WIDTH - 4);
    }
    for (const [at, { name, stripes }] of keys.entries())
      striped(lines.length + at, stripes, name === "Group" ? ofGroup : ofRole);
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
