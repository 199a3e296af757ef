// The lab's Copy embed: a choice of charts and controls, the figure that they make, and its HTML or Markdown.
import { html, nothing } from "lit";
import { encodeLink, KernelscopeError } from "../../../js/inspect/index.js";
import { base, define } from "../../ui/base.js";
import { copyable, Dialog } from "../../ui/dialog.js";
import { checkbox, select, warningList } from "../../ui/fields.js";
import { blockFor } from "./block.js";
import styles from "./dialog.css";
import "../../figure/embed/element.js";
import { offerOf } from "./offer.js";

/** @import { Choice } from "./offer.js" */

const FORMS = /** @type {const} */ ([
  ["element", "An element, with embed.js"],
  ["iframe", "An iframe"],
  ["block", "A figure block, for a lesson"],
]);

/** @param {Choice[]} choices */
const chosen = (choices) => choices.filter((choice) => choice.chosen).map((choice) => choice.entry);

/** @param {string} address */
const attributeOf = (address) => new URL(address, location.href).href.replaceAll("&", "&amp;");

/** @param {object} experiment */
const elementFor = (experiment) =>
  [
    `<script src="${attributeOf("embed.js")}" defer></script>`,
    // Markdown leaves alone what is inside a div, and no text in the data can end the script.
    '<div><kernelscope-figure><script type="application/json">',
    JSON.stringify(experiment).replaceAll("<", "\\u003c"),
    "</script></kernelscope-figure></div>",
  ].join("\n");

export class EmbedDialog extends Dialog {
  static properties = { form: { state: true }, figure: { state: true }, link: { state: true } };
  static styles = [base, styles];

  heading = "Embed a figure";
  #offer;
  #size = { width: 0, height: 0 };
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
    this.requestUpdate();
  });

  /**
   * @param {import("../../state/controller.js").Controller} controller
   * @param {(typeof FORMS)[number][0]} [form]
   */
  constructor(controller, form = "element") {
    super();
    this.#offer = offerOf(controller);
    this.form = form;
    /** @type {Record<string, any>} */
    this.figure = {};
    /** @type {string | KernelscopeError} */
    this.link = "";
    this.#compose();
  }

  firstUpdated() {
    super.firstUpdated();
    this.#observer.observe(/** @type {Element} */ (this.renderRoot.querySelector("kernelscope-figure")));
  }

  async #compose() {
    const { experiment, charts, controls } = this.#offer;
    const view = { ...experiment.view, charts: chosen(charts), controls: chosen(controls) };
    const figure = { ...experiment, view };
    this.figure = figure;
    const link = await encodeLink(figure).catch((error) => {
      if (!(error instanceof KernelscopeError)) throw error;
      return error;
    });
    if (this.figure === figure) this.link = link;
  }

  /**
   * @param {string} name
   * @param {Choice[]} choices
   */
  #choices(name, choices) {
    const boxes = choices.map((choice) =>
      checkbox(choice.label, choice.chosen, (on) => {
        choice.chosen = on;
        this.#compose();
      }),
    );
    return boxes.length > 0
      ? html`<div class="row choices" role="group" aria-label=${name}><b>${name}</b>${boxes}</div>`
      : nothing;
  }

  #code() {
    const { form, figure, link } = this;
    if (form === "block") return copyable(blockFor(figure), { label: "Markdown", fileName: "figure.md" });
    if (form === "iframe" && typeof link !== "string") return warningList([link]);
    const { width, height } = this.#size;
    const text =
      form === "element"
        ? elementFor(figure)
        : `<iframe src="${attributeOf(`#figure/${link}`)}" title="A kernelscope figure" width="${Math.ceil(width)}" ` +
          `height="${Math.ceil(height) + 8}" style="max-width:100%;border:0" loading="lazy" allow="fullscreen"></iframe>`;
    return copyable(text, { label: "HTML", fileName: "figure.html" });
  }

  content = () => {
    const isLocal = ["", "localhost", "127.0.0.1"].includes(location.hostname);
    const advice =
      this.form === "block"
        ? html`Paste it into a lesson, for <code>kernelscope build</code>.`
        : html`${isLocal ? "Its address is on this computer. For other readers, publish" : "The address must lead to"}
          what <code>kernelscope site</code> writes.`;
    return html`${this.#choices("Charts", this.#offer.charts)}${this.#choices("Controls", this.#offer.controls)}
      <div class="row">${select("Form", FORMS, this.form, (form) => (this.form = form))}</div>
      ${this.#code()}
      <p class="help">
        ${this.figure.data.table ? "All of your table is inside it." : nothing}
        ${advice}
      </p>
      <kernelscope-figure .experiment=${this.figure}></kernelscope-figure>`;
  };
}

define("ks-embed-dialog", EmbedDialog);
