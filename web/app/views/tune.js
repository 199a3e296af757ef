// A search over the model's parameters, and what to make of its winner.
import { html, nothing } from "lit";
import { compiledCore, isTuned, methodOf, nextTask, sweepable } from "../../../js/inspect/index.js";
import { chart } from "../../catalog/charts.js";
import { axesOf, variesAlong } from "../../engine/tuning.js";
import { base, ControlledElement, define } from "../../ui/base.js";
import "../tuning/editor.js";
import { formatCount } from "../../shared/format.js";
import { rowCount } from "../../state/presets.js";
import "./common/diagnosis.js";
import { onRequest } from "./common/on-request.js";
import styles from "./tune.css";
import layouts from "./view.css";

const WARM_UP_MS = 200;
const PARTS = 3;

// Checking a grid's ranges takes the core, which would otherwise be compiled within the click that opens this view.
addEventListener("paint", () => setTimeout(compiledCore, WARM_UP_MS), { once: true });

/**
 * The charts that suit a search, the main one first. A map has room for two parameters.
 * @param {import("../../state/controller.js").Experiment} experiment
 */
function searchCharts(experiment) {
  const { search } = experiment;
  if (!search || !isTuned(search)) return [];
  const hasMany = axesOf(experiment).filter(variesAlong).length > 2;
  if (methodOf(search) === "halving")
    return ["rounds", ...(hasMany ? ["parallel-coordinates", "importance"] : [])];
  return hasMany ? ["parallel-coordinates", "heat-map", "importance"] : ["heat-map"];
}

/** @param {import("../../state/controller.js").Experiment} experiment */
const hasSurrogate = (experiment) =>
  experiment.search?.method === "bayes" &&
  axesOf(experiment).some(({ range }) => range && range[0] < range[1]);

class TuneView extends ControlledElement {
  static properties = { partsShown: { state: true }, showsCosts: { state: true } };
  static styles = [base, layouts, styles];

  /** @type {import("../../catalog/tasks.js").Watch<"summary"> | undefined} */
  #summary;

  constructor() {
    super();
    /** The editor, the main charts and the rest each take a task of their own, so that none holds up the page. */
    this.partsShown = 1;
    this.showsCosts = false;
  }

  updated() {
    if (this.partsShown < PARTS)
      nextTask().then(() => (this.partsShown = Math.min(PARTS, this.partsShown + 1)));
  }

  get #lab() {
    return /** @type {import("../../state/lab-controller.js").LabController} */ (this.controller);
  }

  attach() {
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"], first: true });
  }

  #offer() {
    const rows = rowCount(this.controller.experiment.data);
    const allow = () => {
      this.#lab.startSearch();
      this.requestUpdate();
    };
    return html`<div class="offer">
      <p class="help">A search fits these ${formatCount(rows)} rows many times. Set its ranges first.</p>
      <button class="primary" @click=${allow}>Start the search</button>
    </div>`;
  }

  #toHonesty() {
    const honesty = /** @type {HTMLElement} */ (this.renderRoot.querySelector(".honesty"));
    honesty.scrollIntoView({ block: "center" });
    honesty.shadowRoot?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** These fit every setting again, so they wait to be asked for. */
  #costs() {
    const toggle = (/** @type {Event} */ event) =>
      (this.showsCosts = /** @type {HTMLDetailsElement} */ (event.target).open);
    const charts = () => ["train-validation", "score-time"].map((kind) => chart(this.controller, kind));
    return html`<details ?open=${this.showsCosts} @toggle=${toggle}>
      <summary>Which settings overfit, and which are slow?</summary>
      ${this.showsCosts ? html`<div class="below">${charts()}</div>` : nothing}
    </details>`;
  }

  #charts() {
    const { controller } = this;
    const experiment = controller.tuning();
    const { search, steps } = experiment;
    const show = (/** @type {import("../../catalog/charts.js").ChartEntry} */ entry) =>
      chart(controller, entry);
    const hasGrid = isTuned(search);
    const [main = "folds", ...others] = searchCharts(experiment);
    if (this.partsShown < 2) return html`<div class="top"></div>`;
    const top = html`<div class="top">
        ${show(main)}
        <div class="beside">${show("winner")}<ks-diagnosis .controller=${controller} .isSearch=${true}></ks-diagnosis><p><button class="link" @click=${this.#toHonesty}>How honest is this score? ↓</button></p>${show("preview")}</div>
      </div>`;
    const classes = this.#summary?.data?.classes;
    const rest =
      () => html`${hasSurrogate(experiment) ? html`<div style="--ks-plot-height:300px">${show("surrogate")}</div>` : nothing}
      ${hasGrid ? show("candidates") : nothing}
      ${others.length > 0 ? html`<div class="below">${others.map(show)}</div>` : nothing}
      ${hasGrid ? this.#costs() : nothing}
      <div class="below">
        ${show({ kind: "honesty", closable: true })} ${hasGrid ? show("folds") : nothing}
        ${sweepable(steps).length > 0 ? show({ kind: "validation-curve", chooseParam: true }) : nothing}
        ${show("learning-curve")}
      </div>
      ${classes ? onRequest(controller, "Which rows does it get wrong?", ["fold-confusion", "fold-roc", ...(classes.length > 2 ? ["class-roc"] : [])]) : nothing}
      ${hasGrid ? onRequest(controller, "Is the best setting really better?", ["paired-settings"]) : nothing}
      ${hasGrid ? onRequest(controller, "Which method finds a good setting soonest?", ["race"]) : nothing}`;
    return html`${top}${this.partsShown < PARTS ? nothing : rest()}`;
  }

  render() {
    const { controller } = this;
    return html`<ks-search-editor .controller=${controller} .classCount=${this.#summary?.data?.classes?.length ?? 2} .size=${this.#summary?.data?.development}></ks-search-editor>
      ${this.#lab.searchAwaitsStart ? this.#offer() : this.#charts()}`;
  }
}

define("ks-tune-view", TuneView);

/** @type {import("../lab/lab.js").View} */
export default {
  title: "Tune",
  order: 3,
  needsLabels: true,
  render: (controller) => html`<ks-tune-view .controller=${controller}></ks-tune-view>`,
};
