import { html } from "lit";
import { chart } from "../drawing/registry.js";
import { base, ControlledElement, define } from "../elements/base.js";
import styles from "./view.css";

/** The main picture, with what judges it beside and below. */
class FitView extends ControlledElement {
  static styles = [base, styles];

  /** @type {import("../runtime/scheduler.js").Watch | undefined} */
  #summary;

  attach() {
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"], first: true });
  }

  render() {
    const { controller } = this;
    const { data } = controller.experiment;
    const summary = this.#summary?.data;
    const show = (/** @type {import("../drawing/registry.js").ChartEntry} */ entry) =>
      chart(controller, entry);
    const isClassifier = data.task === "classification";
    const width = this.#summary?.current
      ? summary?.width
      : (data.features?.length ?? data.nFeatures ?? (data.generator === "curve" ? 1 : 2));
    return html`
      <div class="top">
        ${show({ kind: width === 1 ? "curve" : "boundary", editable: true, choosePlane: true })}
        <div class="beside">
          ${show({ kind: "scores", chooseMetric: true })}
          <div class="pair">${(isClassifier ? ["roc", "confusion"] : ["predicted", "residuals"]).map(show)}</div>
          ${isClassifier ? show("threshold") : undefined}
        </div>
      </div>
      <div class="below">
        ${isClassifier ? show("precision-recall") : undefined}
      </div>`;
  }
}

define("ks-fit-view", FitView);

/** @type {import("../lab/lab.js").View} */
export default {
  title: "Fit",
  order: 1,
  render: (controller) => html`<ks-fit-view .controller=${controller}></ks-fit-view>`,
};
