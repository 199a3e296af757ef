// A bar for each weight or, where there are too many to name, their outline from the least to the greatest.

import { axis, categoryAxis, GUTTER, line } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { namedLegend } from "../../drawing/legend.js";
import { faded } from "../../drawing/theme.js";
import { formatNumber } from "../../shared/format.js";

/**
 * @import { Plot } from "../../drawing/canvas-chart.js"
 * @typedef {ReturnType<typeof import("./weights.task.js").default>} Data
 */

/** The sizes, in pixels, between which a bar's name is set. */
const NAME_SIZE = { least: 7, usual: 11 };
const MOST_CORNERS = 400;
/** Beyond this many training rows, the spread of their weights tells more than their names. */
const MOST_DUAL_BARS = 20;

/** @extends {CanvasChart<Data>} */
export default class Weights extends CanvasChart {
  static title = "Weights";
  static settings = ["epoch"];

  heading(/** @type {Data} */ { isDual }) {
    return isDual ? "Dual weights" : Weights.title;
  }

  detail(/** @type {Data} */ { isDual, outputs, outputCount }) {
    if (outputCount > outputs.length) return `the first ${outputs.length} of ${outputCount} sets`;
    if (isDual) return "one for each row that the model keeps";
    const all = outputs.flatMap(({ values }) => [...values]);
    return `${all.filter((value) => value === 0).length} of ${all.length} are zero`;
  }

  legend(/** @type {Data} */ { outputs }) {
    const titles = outputs.length > 1 ? outputs.map(({ title }) => title) : [];
    return namedLegend(titles, (i) => ({ fill: this.theme.classColour(i) }));
  }

  /** @param {string[]} names */
  #barWidth(names) {
    return (this.size.width - GUTTER.left - GUTTER.right) / names.length;
  }

  /**
   * @param {Data} data
   * @returns {Plot}
   */
  #bars({ names, outputs, isDual }) {
    const { theme } = this;
    const title = isDual ? "Training row" : "Feature";
    const x = categoryAxis(theme, { labels: names, title, longest: 18, all: true });
    x.ticks.font.size = Math.min(NAME_SIZE.usual, Math.floor(this.#barWidth(names)));
    return {
      type: "bar",
      labels: x.labels,
      datasets: outputs.map(({ values }, i) => ({
        data: [...values],
        backgroundColor: Array.from(values, (value) =>
          theme.classColour(outputs.length > 1 ? i : Number(value > 0)),
        ),
        maxBarThickness: 48,
      })),
      scales: { x, y: axis(theme, { title: "Weight" }) },
      tooltip: ({ dataIndex, raw }) => `${names[dataIndex]}: ${formatNumber(raw)}`,
    };
  }

  /**
   * @param {Data} data
   * @returns {Plot}
   */
  #outline({ names, outputs, isDual }) {
    const { theme } = this;
    const count = Math.min(names.length, MOST_CORNERS);
    const datasets = outputs.map(({ values }, i) => {
      const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
      const corners = Array.from({ length: count }, (_, k) => {
        const rank = Math.round((k * (names.length - 1)) / (count - 1 || 1));
        return { x: rank + 1, y: values[order[rank]], name: names[order[rank]] };
      });
      if (outputs.length > 1) return line(corners, theme.classColour(i));
      const [below, above] = [0, 1].map((code) => faded(theme.classColour(code), 0.6));
      return line(corners, theme.muted, { borderWidth: 1, fill: { target: { value: 0 }, above, below } });
    });
    const title = `${isDual ? "Training rows" : "Features"}, in order of weight`;
    return {
      datasets,
      scales: {
        x: axis(theme, { title, min: 1, max: names.length, grid: false }),
        y: axis(theme, { title: "Weight" }),
      },
      tooltip: ({ raw }) => `${raw.name}: ${formatNumber(raw.y)}`,
    };
  }

  plot(/** @type {Data} */ data) {
    const { isDual, names } = data;
    const isCrowded = (isDual && names.length > MOST_DUAL_BARS) || this.#barWidth(names) < NAME_SIZE.least;
    return isCrowded ? this.#outline(data) : this.#bars(data);
  }

  table(/** @type {Data} */ { names, outputs, isDual }) {
    return {
      columns: [isDual ? "Training row" : "Feature", ...outputs.map(({ title }) => title)],
      rows: names.map((name, j) => [name, ...outputs.map(({ values }) => values[j])]),
    };
  }
}
