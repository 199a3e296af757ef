import { html, nothing } from "lit";
import { isFormula, sweepable, tagsOf, taskOf } from "../../../js/inspect/index.js";
import { chart } from "../../catalog/charts.js";
import { isBlank } from "../../shared/drawn-points.js";
import { formatCount } from "../../shared/format.js";
import { modelOf } from "../../shared/steps.js";
import { featureCount, rowCount } from "../../state/presets.js";
import { base, ControlledElement, define } from "../../ui/base.js";
import { approximationOffer, exactKernelStep, isTooLarge } from "./common/approximation.js";
import "./common/diagnosis.js";
import { fitWarnings } from "./common/fit-warnings.js";
import { unlabelledFit } from "./common/unlabelled.js";
import styles from "./view.css";

/** @import { ChartEntry } from "../../catalog/charts.js" */

/** With more rows than this, the charts that take many fits wait to be asked for. */
const MOST_ROWS_SWEPT_UNASKED = 2000;

/** The main picture, with what judges it beside and below. */
class FitView extends ControlledElement {
  static styles = [base, styles];

  /** @type {import("../../catalog/tasks.js").Watch<"summary"> | undefined} */
  #summary;
  /** @type {import("../../catalog/tasks.js").Watch<"warnings"> | undefined} */
  #fit;
  /** @type {unknown} The large data whose curves have been asked for. */
  #allowed;

  attach() {
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"], first: true });
    this.#fit = this.watch({ compute: "warnings" });
  }

  /** @param {ChartEntry} entry */
  #sweep(entry) {
    const { data } = this.controller.experiment;
    const rows = rowCount(data);
    if (rows <= MOST_ROWS_SWEPT_UNASKED || this.#allowed === data) return chart(this.controller, entry);
    const allow = () => {
      this.#allowed = data;
      this.requestUpdate();
    };
    return html`<div class="offer">
      <p class="help">Curves along a parameter take many fits of these ${formatCount(rows)} rows.</p>
      <button @click=${allow}>Draw the curves</button>
    </div>`;
  }

  render() {
    const { controller } = this;
    const { data, steps } = controller.experiment;
    const show = (/** @type {ChartEntry} */ entry) => chart(controller, entry);
    if (isTooLarge(this.#fit?.error) && exactKernelStep(steps)) {
      const rows = this.#summary?.data?.sizes.train ?? 0;
      return html`${approximationOffer(controller, { variant: null, rows, isRefused: true })}
        <div style="--ks-plot-height:440px">${show("scatter")}</div>`;
    }
    if (!taskOf(steps) && !isBlank(data))
      return unlabelledFit(controller, (data.table && this.#summary?.data?.width) || featureCount(data));
    const isClassifier = data.task === "classification";
    // One category becomes several columns.
    const isCurve = featureCount(data) === 1 && !(data.table && Number(this.#summary?.data?.width) > 1);
    const model = modelOf({ steps });
    const hasEpochs = Boolean(tagsOf(model).epochs);
    const hasPath = model.l1Ratio !== undefined;
    const lossPath =
      sweepable(steps).length > 0 ? [this.#sweep({ kind: "loss-path", chooseParam: true })] : [];
    const paths = hasPath ? [this.#sweep("coefficient-path"), ...lossPath] : lossPath;
    // Kernel features and the linear model right after them count as one kernel model.
    const ofFormula = isFormula(model.kernel ?? steps.at(-2)?.kernel)
      ? [html`<div class="pair">${["kernel-profile", "prior"].map(show)}</div>`]
      : [];
    const [beside, ...below] = [
      ...ofFormula,
      ...(hasEpochs ? [[show("loss"), show("epochs")]] : paths),
      show("weights"),
    ];
    const explaining = [
      typeof model.threshold === "object" && "threshold-curve",
      tagsOf(model).probabilities && "reliability",
      steps.some((step) => tagsOf(step).selects) && "feature-scores",
    ].map((kind) => (kind ? show(kind) : nothing));
    const blank = isBlank(data);
    const judges = html`${show({ kind: "scores", chooseMetric: true })}
      ${fitWarnings(controller)}
      <ks-diagnosis .controller=${controller}></ks-diagnosis>
      <div class="pair">${(isClassifier ? ["roc", "confusion"] : ["predicted", "residuals"]).map(show)}</div>
      ${isClassifier ? show("threshold") : nothing} ${beside}`;
    const invitation = html`<div class="offer">
      <p>${isClassifier ? "Draw some points. Then choose the other class under the canvas, and draw some more." : "Draw two points or more."}</p>
      <p class="help">The model is fitted as soon as it has something to learn from.</p>
    </div>`;
    // One template, so that the canvas keeps the pointer and the focus when the model appears.
    return html`
      <div class="top">
        ${show({ kind: isCurve ? "curve" : "boundary", editable: true, choosePlane: true })}
        <div class="beside">${blank ? invitation : judges}</div>
      </div>
      ${blank ? nothing : html`<div class="below">${explaining} ${isClassifier ? show("precision-recall") : nothing} ${below}</div>`}`;
  }
}

define("ks-fit-view", FitView);

/** @type {import("../lab/lab.js").View} */
export default {
  title: "Fit",
  order: 1,
  render: (controller) => html`<ks-fit-view .controller=${controller}></ks-fit-view>`,
};
