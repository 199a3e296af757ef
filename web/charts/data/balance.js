import { axis, categoryAxis } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { mix } from "../../drawing/theme.js";
import { formatPercent } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";
import { ROW_KEYS } from "../../state/controller.js";

/** @typedef {ReturnType<typeof import("./balance.task.js").default>} Data */

/** @type {Record<string, number>} */
const STRENGTHS = { train: 1, validation: 0.6, test: 0.3 };

/** @param {Data} data */
const totalsOf = ({ labels, parts }) => labels.map((_, i) => sum(parts.map(({ counts }) => counts[i])));

/** @extends {CanvasChart<Data>} */
export default class Balance extends CanvasChart {
  static title = "Class balance";
  static needs = ROW_KEYS;

  heading(/** @type {Data} */ { isClasses }) {
    return isClasses ? Balance.title : "Spread of the target";
  }

  detail(/** @type {Data} */ data) {
    const totals = totalsOf(data);
    const share = Math.max(...totals) / sum(totals);
    return data.isClasses ? `the largest class is ${formatPercent(share)}` : "";
  }

  /**
   * @param {string} colour
   * @param {string} part
   */
  #shade(colour, part) {
    return mix(this.theme.background, colour, STRENGTHS[part]);
  }

  legend(/** @type {Data} */ { parts }) {
    return parts.map(({ name }) => ({ label: name, fill: this.#shade(this.theme.muted, name) }));
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ data) {
    const { labels, parts, target, isClasses } = data;
    const { theme } = this;
    const totals = totalsOf(data);
    const names = isClasses ? labels : labels.map((label) => label.split(" ")[0]);
    const x = { ...categoryAxis(theme, { labels: names, title: target, longest: 12 }), stacked: true };
    return {
      type: "bar",
      labels: x.labels,
      datasets: parts.map(({ name, counts }) => ({
        data: counts,
        backgroundColor: labels.map((_, code) => this.#shade(theme.classColour(isClasses ? code : 1), name)),
        categoryPercentage: isClasses ? 0.8 : 1,
        maxBarThickness: 96,
      })),
      scales: { x, y: { ...axis(theme, { title: "Rows" }), stacked: true } },
      tooltip: ({ dataIndex: i }) => [
        `${labels[i]}: ${totals[i]}`,
        ...parts.map(({ name, counts }) => `${name}: ${counts[i]}`),
      ],
    };
  }

  table(/** @type {Data} */ { labels, parts, target }) {
    return {
      columns: [target, ...parts.map(({ name }) => name)],
      rows: labels.map((label, i) => [label, ...parts.map(({ counts }) => counts[i])]),
    };
  }
}
