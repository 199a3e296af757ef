// The lab: the data and the model on one side, and a view of them on the other. Each file in web/app/views is a view.
import viewModules from "glob:../views/*.js";
import { html, nothing } from "lit";
import { taskOf } from "../../../js/inspect/index.js";
import { isBlank, NO_MODEL_YET } from "../../shared/drawn-points.js";
import { base, ControlledElement, define, isForAField } from "../../ui/base.js";
import "../../figure/status.js";
import "./data-panel.js";
import styles from "./lab.css";
import "./model-panel.js";
import { openFiles, openText } from "../import/open.js";

/**
 * @typedef {object} View Shown while `view.tab` is its file's name.
 * @property {string} title
 * @property {number} order
 * @property {boolean} [needsLabels] Whether it judges a model's predictions of the target.
 * @property {(controller: import("../../state/controller.js").Controller) => unknown} render
 */

/** @type {[string, View][]} */
const views = [...viewModules].sort(([, a], [, b]) => a.order - b.order);

/** @type {Record<string, (at: number) => number>} */
const TAB_KEYS = { ArrowRight: (at) => at + 1, ArrowLeft: (at) => at - 1, Home: () => 0, End: () => -1 };

class Lab extends ControlledElement {
  static properties = { sheet: { state: true }, dropping: { state: true } };
  static styles = [base, styles];

  /** @type {unknown} As it was at the last change. */
  #table;

  constructor() {
    super();
    /** On a narrow screen the panels are a sheet at the bottom, which shows one of them or neither. */
    this.sheet = "model";
    this.dropping = false;
  }

  attach() {
    this.listen(window, "dragover", (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.dropping = true;
    });
    this.listen(window, "dragleave", (/** @type {DragEvent} */ event) => {
      if (!event.relatedTarget) this.dropping = false;
    });
    this.listen(window, "drop", (/** @type {DragEvent} */ event) => {
      this.dropping = false;
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      openFiles([...event.dataTransfer.files]);
    });
    this.listen(window, "paste", (/** @type {ClipboardEvent} */ event) => {
      if (isForAField(event) || !event.clipboardData) return;
      // A spreadsheet offers its cells both as text and as a picture.
      const text = event.clipboardData.getData("text/plain");
      if (text.trim().includes("\n") || text.includes("{") || text.includes("#e")) openText(text);
      else openFiles([...event.clipboardData.files]);
    });
  }

  /** A new canvas needs the screen: on a phone, the sheet would cover its pens. */
  changed() {
    super.changed();
    const { data } = this.controller.experiment;
    const isNewCanvas = data.table?.rows.length === 0 && data.table !== this.#table;
    this.#table = data.table;
    if (!isNewCanvas) return;
    this.sheet = "";
    scrollTo(0, 0);
  }

  /** @param {string} tab */
  #choose(tab) {
    this.controller.setView({ tab }, { minor: true });
    scrollTo(0, 0);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} at
   */
  #moveTab(event, at) {
    if (!Object.hasOwn(TAB_KEYS, event.key)) return;
    event.preventDefault();
    const [name] = /** @type {[string, View]} */ (views.at(TAB_KEYS[event.key](at) % views.length));
    this.#choose(name);
    /** @type {HTMLElement} */ (this.renderRoot.querySelector(`#${name}`)).focus();
  }

  /**
   * @param {string} name
   * @param {View} view
   */
  #content(name, view) {
    const { data, steps } = this.controller.experiment;
    if (name !== "fit" && isBlank(data)) return html`<p>${NO_MODEL_YET}</p>`;
    if (view.needsLabels && !taskOf(steps))
      return html`<p>This view judges predictions of a target, and the present model learns without one. See it under Fit, or choose another model.</p>`;
    return view.render(this.controller);
  }

  render() {
    const { controller, sheet } = this;
    const [current, view] = views.find(([name]) => name === controller.view.tab) ?? views[0];
    const handle = (/** @type {string} */ name, /** @type {string} */ title) =>
      html`<button class="quiet" aria-expanded=${sheet === name} @click=${() => (this.sheet = sheet === name ? "" : name)}>${title}</button>`;
    return html`
      <h1 class="unseen">kernelscope lab</h1>
      <div class="side" data-sheet=${sheet}>
        <div class="handles">${handle("data", "Data settings")}${handle("model", "Model settings")}</div>
        <section class="data" aria-labelledby="data-heading">
          <h2 id="data-heading">Data</h2>
          <ks-data-panel .controller=${controller}></ks-data-panel>
        </section>
        <section class="model" aria-labelledby="model-heading">
          <h2 id="model-heading">Model</h2>
          <ks-model-panel .controller=${controller}></ks-model-panel>
        </section>
      </div>
      <div class="stage">
        <div class="bar">
          <div role="tablist" aria-label="Views">
            ${views.map(
              ([name, { title }], at) => html`<button
                role="tab"
                id=${name}
                aria-selected=${name === current}
                aria-controls="view"
                tabindex=${name === current ? 0 : -1}
                @click=${() => this.#choose(name)}
                @keydown=${(/** @type {KeyboardEvent} */ event) => this.#moveTab(event, at)}
              >${title}</button>`,
            )}
          </div>
          <ks-status .controller=${controller}></ks-status>
        </div>
        <div id="view" role="tabpanel" aria-labelledby=${current}>${this.#content(current, view)}</div>
      </div>
      ${this.dropping ? html`<p class="drop">Drop a table or a saved experiment</p>` : nothing}`;
  }
}

define("ks-lab", Lab);
