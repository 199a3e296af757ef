// The detection error tradeoff. Scores that are normal in each class make a straight line on its axes.
import { Chart, LinearScale } from "chart.js";
import { RankingChart } from "../../drawing/ranking-chart.js";
import { deviateOf, RATES, rateAt } from "../../shared/deviates.js";

const TICKS = [0.01, 0.05, 0.2, 0.5, 0.8];

class DeviateScale extends LinearScale {
  static id = "deviate";

  /** @param {number} rate */
  getPixelForValue(rate) {
    return this.getPixelForDecimal(deviateOf(rate));
  }

  /** @param {number} pixel */
  getValueForPixel(pixel) {
    return rateAt(this.getDecimalForPixel(pixel));
  }
}

Chart.register(DeviateScale);

export default class Det extends RankingChart {
  static title = "Detection error tradeoff";

  titles = ["False positive rate", "False negative rate"];
  areaName = "ROC AUC";

  request() {
    return { ...super.request(), countsMisses: true };
  }

  chance() {
    return [RATES.max, 1 - RATES.max].map((rate) => ({ x: rate, y: 1 - rate }));
  }

  plot(/** @type {import("../../drawing/ranking-chart.js").Data} */ data) {
    const plot = super.plot(data);
    for (const scale of Object.values(plot.scales)) {
      Object.assign(scale, RATES, {
        type: DeviateScale.id,
        afterBuildTicks: (/** @type {any} */ built) => {
          built.ticks = TICKS.map((value) => ({ value }));
        },
      });
    }
    return plot;
  }
}
