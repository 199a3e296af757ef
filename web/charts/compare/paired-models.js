import { html, nothing } from "lit";
import { METRICS } from "../../../js/inspect/index.js";
import { comparedModels, VARIANT_KEYS } from "../../drawing/compared-models.js";
import { metricOnShow } from "../../drawing/metric.js";
import { PairedChart } from "../../drawing/paired-chart.js";
import { select } from "../../ui/fields.js";

/** @extends {PairedChart<import("../../catalog/tasks.js").Answer<"paired-models">>} */
export default class PairedModels extends PairedChart {
  static needs = VARIANT_KEYS;
  static spansVariants = true;

  /** The labels of A and B, once they have been chosen. @type {(string | undefined)[]} */
  #chosen = [];

  /** The models, and the places among them of A and B. */
  #pair() {
    // Nothing here scores the test rows, so revealing them asks for nothing new.
    const models = comparedModels(this).map((model) => ({ ...model, unsealed: false }));
    const [a, b] = [0, 1].map((side) => models.findIndex(({ label }) => label === this.#chosen[side]));
    const first = Math.max(a, 0);
    return { models, places: [first, b < 0 || b === first ? Number(first === 0) : b] };
  }

  /** @returns {import("../../catalog/tasks.js").Request<"paired-models">} */
  request() {
    const { models, places } = this.#pair();
    const task = this.controller.experiment.data.task === "regression" ? "regression" : "classification";
    const [metric] = metricOnShow(Object.entries(METRICS[task]), this);
    return {
      models: places.flatMap((place) => models[place] ?? []),
      metric,
      cv: this.controller.experiment.search?.cv,
    };
  }

  lastingMenu() {
    const { models, places } = this.#pair();
    if (models.length < 3) return nothing;
    const options = models.map(({ label }, place) => /** @type {const} */ ([place, label]));
    /** Choosing the other side's model swaps the two. @type {(side: number) => (place: number) => void} */
    const choose = (side) => (place) => {
      const next = place === places[1 - side] ? places.toReversed() : places.with(side, place);
      this.#chosen = next.map((one) => models[one].label);
      this.controller.refresh();
      this.requestUpdate();
    };
    return html`${["A", "B"].map((name, side) => select(`Model ${name}`, options, places[side], choose(side)))}`;
  }
}
