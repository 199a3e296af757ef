// The picture of the candidate that is pointed at in a chart of the search, or else of the model as it is set.
import { ChartElement } from "../drawing/chart-element.js";
import { chart } from "../drawing/registry.js";
import { featureCount } from "../lab/presets.js";
import { locate } from "../runtime/params.js";
import { axesOf } from "../runtime/tuning.js";
import { experimentOf, settingName } from "../tuning/search-chart.js";

export default class Preview extends ChartElement {
  static compute = null;

  /** @type {{ grid: string, params?: Record<string, unknown> }} */
  #pointed = { grid: "" };

  /** A candidate means nothing to another model. */
  get #grid() {
    return Object.keys(experimentOf(this).search?.grid ?? {}).join();
  }

  attach() {
    this.listen(this.controller, "preview", ({ detail: { variant, params } }) => {
      if (variant !== this.options.variant) return;
      this.#pointed = { grid: Object.keys(params ?? {}).join(), params };
      this.requestUpdate();
    });
  }

  render() {
    const experiment = experimentOf(this);
    const { data } = experiment;
    const axes = axesOf(experiment);
    const params = this.#pointed.grid === this.#grid ? this.#pointed.params : undefined;
    const own = axes.map(({ key }) => {
      const place = locate(experiment, key);
      return [key, place?.owner[place.name]];
    });
    const setting = settingName({ axes }, params ?? Object.fromEntries(own));
    const features = featureCount(data);
    const isNumbers = !data.categorical?.length && data.table?.rows[0].filter((/** @type {unknown} */ cell) => typeof cell === "string").length !== 2;
    return chart(this.controller, {
      brief: true,
      title: `${params ? "Preview" : "In use"}${setting && `: ${setting}`}`,
      ...this.options,
      kind: data.task === "regression" && features > 2 ? "predicted" : features > 1 || !isNumbers ? "boundary" : "curve",
      params,
      threshold: undefined,
      epoch: undefined,
    });
  }
}
