// The share of rows that are of a class, against the probability that they were given. The diagonal is honest.

import { DASH, line, pointsOf } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { namedLegend } from "../../drawing/legend.js";
import { partColour } from "../../drawing/theme.js";
import { unitSquare } from "../../drawing/unit-square.js";
import { formatNumber, formatScore } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";

/** @typedef {ReturnType<typeof import("./reliability.task.js").default>} Data */

/** A dot's area follows its bin's share of the rows. */
const RADIUS = { least: 1.5, ofAll: 8 };

/** @extends {CanvasChart<Data>} */
export default class Reliability extends CanvasChart {
  static title = "Reliability";
  static settings = ["epoch"];

  /** @type {(data: Data, curve: Data["curves"][number]) => string} */
  #colour({ positive }, { part, code }) {
    return positive === undefined ? this.theme.classColour(code) : partColour(this.theme, part);
  }

  detail(/** @type {Data} */ { curves, part }) {
    const briers = curves.filter((curve) => curve.part === part).map(({ brier }) => brier);
    return `${part} Brier score ${formatScore(sum(briers))}`;
  }

  legend(/** @type {Data} */ data) {
    const names = data.curves.map(({ label, part }) => (data.positive === undefined ? label : part));
    return [
      ...namedLegend(names, (at) => ({ line: this.#colour(data, data.curves[at]) })),
      { label: "perfect", line: this.theme.edge, dash: DASH },
    ];
  }

  plot(/** @type {Data} */ data) {
    const curves = data.curves.map((curve) => {
      const total = sum([...curve.counts]);
      return line(pointsOf(curve.probPred, curve.probTrue), this.#colour(data, curve), {
        borderWidth: curve.part === data.part ? 2 : 1.25,
        order: curve.part === data.part ? 0 : 1,
        clip: false,
        pointRadius: Array.from(curve.counts, (count) =>
          Math.max(RADIUS.least, RADIUS.ofAll * Math.sqrt(count / total)),
        ),
      });
    });
    const title =
      data.positive === undefined ? "Probability of the class" : `Probability of ${data.positive}`;
    return unitSquare(this.theme, {
      titles: [title, "True share"],
      curves,
      guide: { name: "Perfect" },
      tooltip(curve, bin, shares) {
        const { label, part, counts } = data.curves[curve];
        return [`${label}, ${part}`, ...shares, `Rows: ${formatNumber(counts[bin])}`];
      },
    });
  }

  table(/** @type {Data} */ { curves }) {
    return {
      columns: ["Part", "Class", "Mean probability", "True share", "Rows"],
      rows: curves.flatMap(({ part, label, probPred, probTrue, counts }) =>
        Array.from(counts, (count, bin) => [part, label, probPred[bin], probTrue[bin], count]),
      ),
    };
  }
}
