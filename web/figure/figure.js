// A figure: an experiment in, and its `view.charts` and `view.controls` out. Lessons and embeds are made of these.
import { html, LitElement, nothing } from "lit";
import { KernelscopeError } from "../../js/core/errors.js";
import { chart, chartKinds } from "../drawing/registry.js";
import { base, define } from "../elements/base.js";
import "../elements/controls.js";
import { icon } from "../elements/icons.js";
import "../elements/status.js";
import "../elements/warnings.js";
import { Controller } from "../runtime/controller.js";
import styles from "./figure.css";

/** @import { ChartEntry } from "../drawing/registry.js" */

/** @param {ChartEntry} entry */
const optionsOf = (entry) => (typeof entry === "string" ? { kind: entry } : entry);

/** @param {import("../runtime/controller.js").Experiment} experiment */
const usualCharts = ({ data }) => [data.generator === "curve" ? "curve" : "boundary", "scores"];

/** Fires "kernelscope-open", whose `detail` is the experiment as it stands, for Open in lab. */
export class Figure extends LitElement {
  static properties = { experiment: { attribute: false } };
  static styles = [base, styles];

  /** @type {Controller | undefined} */
  controller;
  #problem = "";

  constructor() {
    super();
    /** @type {unknown} */
    this.experiment = undefined;
  }

  /** @param {import("lit").PropertyValues} changes */
  willUpdate(changes) {
    if (!changes.has("experiment") || this.experiment === undefined) return;
    try {
      this.controller = new Controller(this.experiment);
      this.controller.addEventListener("change", () => this.requestUpdate());
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      this.controller = undefined;
      this.#problem = error.message;
    }
  }

  /**
   * Some charts of one model, with its warnings.
   * @param {Controller} controller
   * @param {ReturnType<typeof optionsOf>[]} entries
   * @param {number} [variant]
   */
  #charts(controller, entries, variant) {
    const fits = entries.some(({ kind, model }) => {
      const Kind = chartKinds.get(kind);
      return Kind && Kind.compute !== null && !Kind.slow && Kind.needs.includes("steps") && model !== "best";
    });
    return html`<div class="charts">${entries.map((entry) => chart(controller, { variant, ...entry }))}</div>
      ${fits ? html`<ks-warnings .controller=${controller} .variant=${variant}></ks-warnings>` : nothing}`;
  }

  /**
   * With variants there is a column of charts for each or, if `view.layout` is "switch", buttons that choose one.
   * @param {Controller} controller
   */
  #body(controller) {
    const { experiment, view } = controller;
    /** @type {{ label: string }[]} */
    const variants = experiment.variants;
    const entries = /** @type {ChartEntry[]} */ ([view.charts ?? usualCharts(experiment)].flat()).map(
      optionsOf,
    );
    if (variants.length === 0) return this.#charts(controller, entries);
    const shared = entries.filter((entry) => chartKinds.get(entry.kind)?.spansVariants || "variant" in entry);
    const own = entries.filter((entry) => !shared.includes(entry));
    const together =
      shared.length > 0
        ? html`<div class="charts">${shared.map((entry) => chart(controller, entry))}</div>`
        : nothing;
    if (view.layout !== "switch") {
      const columns = variants.map(
        ({ label }, i) =>
          html`<div role="group" aria-label=${label}><p class="label">${label}</p>${this.#charts(controller, own, i)}</div>`,
      );
      return html`${own.length > 0 ? html`<div class="variants">${columns}</div>` : nothing}${together}`;
    }
    const chosen = variants[view.variant] ? view.variant : 0;
    return html`<div class="row">
        ${variants.map(({ label }, i) => html`<button aria-pressed=${i === chosen} @click=${() => controller.setView({ variant: i })}>${label}</button>`)}
      </div>
      ${this.#charts(controller, own, chosen)}${together}`;
  }

  /** @param {Controller} controller */
  #open({ experiment }) {
    this.dispatchEvent(
      new CustomEvent("kernelscope-open", {
        detail: experiment,
        bubbles: true,
        composed: true,
        cancelable: true,
      }),
    );
  }

  render() {
    const { controller } = this;
    if (!controller)
      return this.#problem ? html`<p class="warning" role="alert">${this.#problem}</p>` : nothing;
    return html`<div class="stack">
      ${this.#body(controller)}
      <ks-controls .controller=${controller} .names=${[controller.view.controls ?? []].flat()}></ks-controls>
      <div class="row actions">
        <ks-status .controller=${controller}></ks-status>
        <button class="quiet" @click=${() => controller.replace(this.experiment)}>${icon("reset")}Reset</button>
        <button class="quiet" @click=${() => this.#open(controller)}>${icon("open")}Open in lab</button>
      </div>
    </div>`;
  }
}

define("ks-figure", Figure);
