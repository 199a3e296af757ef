// A dot for each candidate: its cross-validated score, against something else that it costs.

import { counted } from "../../../../js/inspect/index.js";
import { axis } from "../../../drawing/axes.js";
import { drawMarkers } from "../../../drawing/markers.js";
import { paramsAt, Standing } from "../../../engine/tuning.js";
import { formatNumber, formatScore } from "../../../shared/format.js";
import { clamp } from "../../../shared/numbers.js";
import { settingName } from "../../../state/labels.js";
import { CandidateChart } from "./candidate-chart.js";
import { markerOf } from "./map-picture.js";
import { scoreRange } from "./score-scale.js";
import { metricOf } from "./search-chart.js";

/** @import { Cost, Costs } from "../costs.task.js" */

/** @extends {CandidateChart<Costs>} */
export class CostChart extends CandidateChart {
  /** @type {import("../../../catalog/tasks.js").TaskName} */
  static compute = "costs";

  /** What goes across. */
  across(/** @type {Cost} */ _cost) {
    return 0;
  }

  /** @returns {Parameters<typeof axis>[1]} */
  axisAcross(/** @type {Costs} */ _costs) {
    return { title: "" };
  }

  /** @param {Costs} costs */
  scoresUp({ examined }) {
    return scoreRange(Array.from(examined.values(), ({ score }) => score));
  }

  /**
   * A wild score lies on the edge.
   * @param {Costs} costs
   * @param {number} candidate
   */
  #placeOf({ examined }, candidate) {
    const cost = /** @type {Cost} */ (examined.get(candidate));
    const { x, y } = /** @type {import("chart.js").Chart} */ (this.chart).scales;
    return { x: clamp(this.across(cost), x.min, x.max), y: clamp(cost.score, y.min, y.max) };
  }

  drawn(/** @type {Costs} */ { order, examined }) {
    return [...order].filter((candidate) => examined.has(candidate) && this.pointing.keeps(candidate));
  }

  /** @type {CandidateChart<Costs>["distanceTo"]} */
  distanceTo(costs, candidate, at) {
    return this.distance(this.#placeOf(costs, candidate), at);
  }

  /** @type {CandidateChart<Costs>["scoresOf"]} */
  scoresOf(costs, candidate) {
    const cost = costs.examined.get(candidate);
    if (!cost) return super.scoresOf(costs, candidate);
    return `${formatScore(cost.score)}, ${formatScore(cost.trainScore)} in training, ${formatNumber(1000 * cost.seconds, 2)} ms a fit`;
  }

  detail(/** @type {Costs} */ costs) {
    const [drawn, all] = [this.drawn(costs).length, costs.means.length];
    return `${drawn < all ? `${drawn} of ` : ""}${counted(all, "setting")}`;
  }

  /** @returns {import("../../../drawing/legend.js").LegendEntry[]} */
  legend() {
    return [{ label: "winner", marker: markerOf(Standing.best) }];
  }

  plot(/** @type {Costs} */ costs) {
    const up = { title: `${metricOf(costs)}, held out`, ...this.scoresUp(costs) };
    return {
      datasets: [{ data: [] }],
      scales: { x: axis(this.theme, this.axisAcross(costs)), y: axis(this.theme, up) },
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Costs} costs
   */
  over(context, costs) {
    const { theme, pixels, pointing } = this;
    /** @type {(candidate: number | undefined, marker: import("../../../drawing/markers.js").Marker) => any[]} */
    const mark = (candidate, marker) => {
      if (candidate === undefined || !costs.examined.has(candidate)) return [];
      const { x, y } = this.#placeOf(costs, candidate);
      return [{ ...marker, x: pixels.x(x), y: pixels.y(y) }];
    };
    const marks = [
      ...this.drawn(costs).flatMap((one) =>
        mark(one, { colour: costs.doubts.has(one) ? theme.edge : theme.accent, radius: 3 }),
      ),
      ...mark(costs.verdict?.chosen, markerOf(Standing.best)),
      ...mark(pointing.candidate, { colour: theme.text, radius: 4.5 }),
    ];
    drawMarkers(context, theme, marks.length, (i) => marks[i]);
  }

  buttons() {
    return "";
  }

  table(/** @type {Costs} */ costs) {
    return {
      columns: ["Setting", "Held out", "Training", "Seconds a fit"],
      rows: Array.from(costs.examined, ([candidate, { score, trainScore, seconds }]) => [
        settingName(costs, paramsAt(costs, candidate)),
        score,
        trainScore,
        seconds,
      ]),
    };
  }
}
