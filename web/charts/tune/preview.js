// The picture of the candidate that is pointed at in a chart of the search, or else of the model as it is set.

import { html } from "lit";
import { ChartElement } from "../../drawing/chart-element.js";
import { chartTag } from "../../drawing/chart-tag.js";
import { pictureKind } from "../../drawing/compared-models.js";
import { axesOf } from "../../engine/tuning.js";
import { settingName } from "../../state/labels.js";
import { experimentOf, paramsInUse } from "./common/search-chart.js";

export default class Preview extends ChartElement {
  static compute = null;

  /** @type {{ keys: string, params?: Record<string, unknown> }} */
  #pointed = { keys: "" };
  /** @type {import("../../catalog/tasks.js").Watch<"summary"> | undefined} */
  #summary;

  /** A candidate means nothing to another model. */
  get #keys() {
    return axesOf(experimentOf(this))
      .map(({ key }) => key)
      .join();
  }

  attach() {
    const options = () => ({ variant: this.options.variant });
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"], options, first: true });
    this.listen(this.controller, "preview", ({ detail: { variant, params } }) => {
      if (variant !== this.options.variant) return;
      this.#pointed = { keys: this.#keys, params };
      this.requestUpdate();
    });
  }

  render() {
    const experiment = experimentOf(this);
    const { data } = experiment;
    const axes = axesOf(experiment);
    const params = this.#pointed.keys === this.#keys ? this.#pointed.params : undefined;
    const own = paramsInUse(this, { axes });
    const [inUse, setting] = [own, params ?? own].map((one) => settingName({ axes }, one));
    const width = this.#summary?.data?.width;
    if (width === undefined) return html``;
    const picture = chartTag(this.controller, {
      brief: true,
      title: `${setting === inUse ? "In use" : "Preview"}${setting && `: ${setting}`}`,
      ...this.options,
      kind: pictureKind(data.task, width),
      params,
      threshold: undefined,
      epoch: undefined,
    });
    return html`${picture}`;
  }
}
