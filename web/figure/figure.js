// A figure: an experiment in, and its `view.charts` and `view.controls` out. Lessons and embeds are made of these.
import { html, LitElement, nothing } from "lit";
import { hasSource, KernelscopeError, normalizeFigure, optionWarnings } from "../../js/inspect/index.js";
import { chartKinds } from "../catalog/charts.js";
import { withUsualModel } from "../state/presets.js";
import { base, define } from "../ui/base.js";
import { icon } from "../ui/icons.js";
import "./status.js";
import "./code.js";
import styles from "./figure.css";
import { layout, shownVariants } from "./layout.js";
import { LazyController } from "./lazy-controller.js";

/** A figure starts this far ahead of the reader, so that it is drawn when it arrives. */
const AHEAD = "50% 0px";

const approach = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries)
      if (isIntersecting) /** @type {Figure} */ (target).start();
  },
  { rootMargin: AHEAD },
);

/**
 * The figure as it stands, without what only a figure reads. The test rows are sealed again.
 * @param {LazyController} controller
 */
function forLab(controller) {
  const { charts, controls, layout, variant, sealed, ...view } = controller.view;
  const shown = shownVariants(controller);
  const experiment = shown.length > 1 ? controller.experiment : controller.variant(shown[0]);
  const tab =
    experiment.steps.length === 0
      ? "data"
      : shown.length > 1
        ? "compare"
        : experiment.search
          ? "tune"
          : "fit";
  return { ...withUsualModel(experiment), expect: {}, view: { tab, ...view } };
}

/** Fires "kernelscope-open", whose `detail` is an experiment, for Open in lab. */
export class Figure extends LitElement {
  static properties = { experiment: { attribute: false }, showsCode: { state: true } };
  static styles = [base, styles];

  /** @type {LazyController | undefined} */
  controller;
  /** @type {KernelscopeError | undefined} Why there is no controller. */
  problem;
  #started = false;

  constructor() {
    super();
    /** @type {unknown} */
    this.experiment = undefined;
    this.showsCode = false;
  }

  connectedCallback() {
    super.connectedCallback();
    if (!this.#started) approach.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    approach.unobserve(this);
  }

  start() {
    this.#started = true;
    approach.unobserve(this);
    this.controller?.start();
  }

  /** @param {import("lit").PropertyValues} changes */
  willUpdate(changes) {
    if (!changes.has("experiment")) return;
    this.controller = this.problem = undefined;
    if (this.experiment === undefined) return;
    try {
      const figure = normalizeFigure(this.experiment, chartKinds);
      for (const message of optionWarnings(figure, chartKinds)) console.warn(`kernelscope: ${message}`);
      this.controller = new LazyController(figure);
      this.controller.addEventListener("change", () => this.requestUpdate());
      if (this.#started) this.controller.start();
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      this.problem = error;
    }
  }

  /** @param {LazyController} controller */
  #open(controller) {
    this.dispatchEvent(
      new CustomEvent("kernelscope-open", { detail: forLab(controller), bubbles: true, composed: true }),
    );
  }

  /** @param {LazyController} controller */
  #waysOut(controller) {
    const { showsCode } = this;
    return html`<button class="quiet" @click=${() => this.#open(controller)}>${icon("open")}Open in lab</button>
      <button class="quiet" aria-expanded=${showsCode} @click=${() => (this.showsCode = !showsCode)}>
        ${icon("code")}${showsCode ? "Hide code" : "Show code"}
      </button>`;
  }

  render() {
    const { controller, problem, showsCode } = this;
    if (!controller) return problem ? html`<p class="warning" role="alert">${problem.message}</p>` : nothing;
    const hasRows = hasSource(controller.variant(shownVariants(controller)[0]).data);
    return html`${layout(controller)}
      <div class="row actions">
        <ks-status .controller=${controller}></ks-status>
        <button class="quiet" @click=${() => controller.reset()}>${icon("reset")}Reset</button>
        ${hasRows ? this.#waysOut(controller) : nothing}
      </div>
      ${showsCode ? html`<ks-figure-code .controller=${controller} .variants=${shownVariants(controller)}></ks-figure-code>` : nothing}`;
  }
}

define("ks-figure", Figure);
