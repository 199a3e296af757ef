import { PairedChart } from "../../drawing/paired-chart.js";
import { select } from "../../ui/fields.js";
import { SEARCH_KEYS } from "./common/search-chart.js";

/** @typedef {import("../../catalog/tasks.js").Answer<"paired-settings">} Data */

/** @extends {PairedChart<Data>} */
export default class PairedSettings extends PairedChart {
  static title = "The best (A) minus B";
  static needs = SEARCH_KEYS;

  caution = "The best setting was chosen on these rows, which favours it.";

  /** @type {string | undefined} */
  #rival;

  /** @returns {import("../../catalog/tasks.js").Request<"paired-settings">} */
  request() {
    const inUse = this.controller.variant(this.options.variant).steps;
    return { ...super.request(), rival: this.#rival, inUse };
  }

  menu(/** @type {Data} */ { rivals, names }) {
    const options = rivals.map((name) => /** @type {const} */ ([name, name]));
    return select("Setting B", options, rivals.find((name) => name === this.#rival) ?? names[1], (rival) => {
      this.#rival = rival;
      this.controller.refresh();
    });
  }
}
