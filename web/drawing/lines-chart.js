// Curves that only illustrate: there is no setting to drag. The first stands out, and dashes tell the others apart.
import { seriesDash } from "./compared-models.js";
import { TraceChart } from "./trace-chart.js";

/**
 * @template {import("./trace-chart.js").Trace} [Data=import("./trace-chart.js").Trace]
 * @extends {TraceChart<Data>}
 */
export class LinesChart extends TraceChart {
  colourOf(/** @type {string} */ _name, /** @type {number} */ index) {
    const { accent, classColour, muted, text } = this.theme;
    return index === 0 ? accent : [classColour(0), muted, classColour(1), text][(index - 1) % 4];
  }

  legend(/** @type {Data} */ data) {
    return super.legend(data).map((entry, i) => ({ ...entry, dash: this.#dash(i) }));
  }

  /** @param {number} index */
  #dash(index) {
    return seriesDash(index && 1 + ((index - 1) % 3));
  }

  plot(/** @type {Data} */ data) {
    const plot = super.plot(data);
    for (const [i, dataset] of plot.datasets.entries())
      Object.assign(dataset, { borderDash: this.#dash(i), borderWidth: i === 0 ? 2.5 : 1.5 });
    return plot;
  }

  over() {}
}
