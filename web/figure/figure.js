// A figure: an experiment in, and its `view.charts` and `view.controls` out. Lessons and embeds are made of these.
import { html, LitElement, nothing } from "lit";
import { hasSource, KernelscopeError, normalizeFigure, optionWarnings } from "../../js/inspect/index.js";
import { chartKinds } from "../catalog/charts.js";
import { base, define } from "../ui/base.js";
import { icon, iconButton } from "../ui/icons.js";
import "./status.js";
import "./code.js";
import styles from "./figure.css";
import { forLab } from "./for-lab.js";
import { FullScreen } from "./full-screen.js";
import { layout } from "./layout.js";
import { LazyController } from "./lazy-controller.js";
import { sceneBar, stepOf } from "./scenes.js";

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
 * Its content, such as a task's goal, stands above the charts, and goes with them into the full screen.
 * Fires "kernelscope-open", whose `detail` is an experiment, for Open in lab.
 */
export class Figure extends LitElement {
  static properties = {
    experiment: { attribute: false },
    hasLab: { attribute: false },
    showsCode: { state: true },
  };
  static styles = [base, styles];

  /** @type {LazyController | undefined} */
  controller;
  /** @type {KernelscopeError | undefined} Why there is no controller. */
  problem;
  #started = false;
  #fullScreen = new FullScreen(this);
  /** The charts and controls that the full screen was fitted to. */
  #fitted = "";

  constructor() {
    super();
    /** @type {unknown} */
    this.experiment = undefined;
    this.hasLab = true;
    this.showsCode = false;
  }

  connectedCallback() {
    super.connectedCallback();
    if (!this.#started) approach.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    approach.unobserve(this);
    if (this.#fullScreen.isOn) this.#fullScreen.exit();
  }

  /** Puts the focus where the arrow keys step through the scenes. */
  focus() {
    /** @type {HTMLElement | null} */ (this.renderRoot.querySelector(".screen"))?.focus({
      preventScroll: true,
    });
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

  updated() {
    const { charts, controls, layout } = this.controller?.view ?? {};
    const shown = JSON.stringify([charts, controls, layout]);
    if (this.#fullScreen.isOn && shown !== this.#fitted) this.#fullScreen.fit();
    this.#fitted = shown;
  }

  /**
   * Past the last scene, a key goes on to the page, which may be a deck of slides. None does from the full screen.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    const { isOn } = this.#fullScreen;
    const step = this.controller?.scenes.length ? stepOf(event, isOn) : 0;
    const hasStepped = step !== 0 && this.controller?.stepScene(step);
    if (hasStepped || (step !== 0 && isOn)) event.preventDefault();
    if (hasStepped || isOn) event.stopPropagation();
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
    const open = html`<button class="quiet" @click=${() => this.#open(controller)}>${icon("open")}Open in lab</button>`;
    return html`${this.hasLab ? open : nothing}
      <button class="quiet" aria-expanded=${showsCode} @click=${() => (this.showsCode = !showsCode)}>
        ${icon("code")}${showsCode ? "Hide code" : "Show code"}
      </button>`;
  }

  render() {
    const { controller, problem, showsCode } = this;
    if (!controller) return problem ? html`<p class="warning" role="alert">${problem.message}</p>` : nothing;
    const hasRows = hasSource(controller.variant(controller.shownVariants[0]).data);
    const fullScreen = this.#fullScreen;
    const { isOn } = fullScreen;
    const label = isOn ? "Leave full screen" : "Full screen";
    const code = html`<ks-figure-code .controller=${controller} .variants=${controller.shownVariants}></ks-figure-code>`;
    return html`<div class="screen" tabindex="-1" @keydown=${this.#key}><div class="stage">
      <slot></slot>${sceneBar(controller)}${layout(controller)}
      <div class="row actions">
        <ks-status .controller=${controller}></ks-status>
        <button class="quiet" @click=${() => controller.reset()}>${icon("reset")}Reset</button>
        ${hasRows && !isOn ? this.#waysOut(controller) : nothing}
        ${iconButton(isOn ? "close" : "expand", label, () => (isOn ? fullScreen.exit() : fullScreen.enter()))}
      </div>
      ${showsCode && !isOn ? code : nothing}
    </div></div>`;
  }
}

define("ks-figure", Figure);
