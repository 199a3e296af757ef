// The ways of searching, side by side: each one's best score so far against the fits that it has spent.

import { html } from "lit";
import { axis, line } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { seriesColour, seriesDash } from "../../drawing/compared-models.js";
import { formatCount, formatScore } from "../../shared/format.js";
import { settingName } from "../../state/labels.js";
import { metricOf, SEARCH_KEYS } from "./common/search-chart.js";
import styles from "./common/tuning.css";

/** @typedef {Awaited<ReturnType<typeof import("./race.task.js").default>>} Data */

/**
 * The first scores can be dreadful, so the axis is fitted to the later ones.
 * @param {Data} data
 */
function heightsOf({ lanes }) {
  const scores = lanes
    .flatMap(({ standings }) => standings.slice(standings.length >> 2).map(({ score }) => score))
    .filter(Number.isFinite);
  const finals = lanes
    .flatMap(({ standings }) => standings.slice(-1).map(({ score }) => score))
    .filter(Number.isFinite);
  if (finals.length === 0) return {};
  scores.sort((a, b) => a - b);
  const [low, high] = [Math.min(scores[Math.floor(scores.length / 5)], ...finals), scores[scores.length - 1]];
  const span = Math.max(high - low, Math.abs(high) / 50) || 1;
  return { min: high - 2 * span, max: high + 0.15 * span };
}

/** @extends {CanvasChart<Data>} */
export default class Race extends CanvasChart {
  static styles = [CanvasChart.styles, styles];
  static title = "Race of the searches";
  static needs = SEARCH_KEYS;
  static slow = true;

  #heat = 0;

  request() {
    return { ...super.request(), heat: this.#heat };
  }

  detail(/** @type {Data} */ { trials }) {
    return `${trials} trials each`;
  }

  legend(/** @type {Data} */ { lanes }) {
    return lanes.map(({ title, standings }, i) => ({
      label: `${title} ${formatScore(standings.at(-1)?.score ?? Number.NaN)}`,
      line: seriesColour(this.theme, i),
      dash: seriesDash(i),
    }));
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ data) {
    const { theme } = this;
    const { lanes } = data;
    const datasets = lanes.map(({ standings }, i) =>
      line(
        standings.map(({ fits, score }) => ({ x: fits, y: score })),
        seriesColour(theme, i),
        {
          stepped: true,
          borderDash: seriesDash(i),
          pointRadius: standings.map((_, at) => (at === standings.length - 1 ? 3.5 : 0)),
        },
      ),
    );
    return {
      datasets,
      scales: {
        x: axis(theme, { title: "Fits spent", min: 0, grid: false }),
        y: axis(theme, { title: `Best ${metricOf(data)} so far`, ...heightsOf(data) }),
      },
      tooltip({ datasetIndex, dataIndex }) {
        const { title, standings } = lanes[datasetIndex];
        const { fits, score, params } = standings[dataIndex];
        return [
          `${title}, after ${formatCount(Math.round(fits))} fits: ${formatScore(score)}`,
          settingName(data, params),
        ];
      },
    };
  }

  footer() {
    const again = () => {
      this.#heat++;
      this.controller.refresh();
    };
    return html`<p class="help">One race is partly luck, so try a few. For halving, a fit on a third of the rows counts as a third.</p>
      <div><button @click=${again}>Race again</button></div>`;
  }

  table(/** @type {Data} */ data) {
    return {
      columns: ["Method", "Fits spent", metricOf(data), "Setting"],
      rows: data.lanes.flatMap(({ title, standings }) =>
        standings.map(({ fits, score, params }) => [title, fits, score, settingName(data, params)]),
      ),
    };
  }
}
