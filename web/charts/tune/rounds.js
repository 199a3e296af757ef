// A halving search: each candidate's score in each round that it reached.

import { counted } from "../../../js/inspect/index.js";
import { axis } from "../../drawing/axes.js";
import { faded } from "../../drawing/theme.js";
import { paramsAt } from "../../engine/tuning.js";
import { formatCount } from "../../shared/format.js";
import { settingName } from "../../state/labels.js";
import { CandidateChart } from "./common/candidate-chart.js";
import { distanceToLine, drawLines, withLines } from "./common/lines.js";
import { GOLD, scoreRange } from "./common/score-scale.js";
import { metricOf } from "./common/search-chart.js";

/** @import { Found } from "../../engine/tuning.js" */

/** How wide a round is drawn, as a share of the gap between two. */
const SPREAD = 0.4;

/** @param {Found} found */
const roundsOf = ({ rounds }) => rounds ?? [];

export default class Rounds extends CandidateChart {
  static title = "Rounds";

  /**
   * @param {Found} found
   * @param {number} candidate
   */
  #pointsOf(found, candidate) {
    // On few rows many settings tie, and would hide each other.
    const aside = SPREAD * ((candidate + 0.5) / found.means.length - 0.5);
    const floor = Number(this.chart?.scales.y.min);
    return roundsOf(found).flatMap(({ means }, x) =>
      Number.isNaN(means[candidate]) ? [] : { x: x + aside, y: Math.max(floor, means[candidate]) },
    );
  }

  drawn(/** @type {Found} */ found) {
    return withLines(this, found);
  }

  /** @type {CandidateChart["distanceTo"]} */
  distanceTo(found, candidate, at) {
    return distanceToLine(this, this.#pointsOf(found, candidate), at);
  }

  detail(/** @type {Found} */ found) {
    return `${counted(found.means.length, "setting")}, the better ones on ever more rows`;
  }

  legend() {
    return [
      { label: "winner", line: GOLD },
      { label: "in the last round", line: this.theme.accent },
      { label: "dropped", line: this.theme.edge },
    ];
  }

  plot(/** @type {Found} */ found) {
    const rounds = roundsOf(found);
    const plain = axis(this.theme, { title: "", min: -0.3, max: Math.max(1, rounds.length) - 0.7 });
    const label = (/** @type {number} */ at) => [
      `${formatCount(rounds[at].count)} on`,
      counted(rounds[at].rows, "row"),
    ];
    return {
      datasets: [{ data: [] }],
      scales: {
        x: {
          ...plain,
          ticks: { ...plain.ticks, callback: label },
          afterBuildTicks: (/** @type {any} */ scale) => {
            scale.ticks = rounds.map((_, value) => ({ value }));
          },
        },
        y: axis(this.theme, {
          title: metricOf(found),
          ...scoreRange(rounds.flatMap(({ means }) => [...means])),
        }),
      },
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Found} found
   */
  over(context, found) {
    const { accent, edge } = this.theme;
    const last = roundsOf(found).length - 1;
    drawLines(context, this, found, {
      pointsOf: (candidate) => this.#pointsOf(found, candidate),
      colourOf: (candidate) => (found.reached[candidate] === last ? accent : faded(edge, 0.7)),
      dot: 2,
    });
  }

  hint(/** @type {Found} */ found) {
    return found.verdict && roundsOf(found).length === 1
      ? "There are too few settings or rows for a second round."
      : "Only the last round picks the winner. Click a line to use it.";
  }

  table(/** @type {Found} */ found) {
    const rounds = roundsOf(found);
    return {
      columns: ["Setting", ...rounds.map(({ rows }, at) => `Round ${at + 1}, on ${counted(rows, "row")}`)],
      rows: Array.from(found.order, (candidate) => [
        settingName(found, paramsAt(found, candidate)),
        ...rounds.map(({ means }, at) => (at > found.reached[candidate] ? null : means[candidate])),
      ]),
    };
  }
}
