// The box in which a kernel is typed. Each text without a mistake becomes the model's kernel at once; one with a
// mistake stays in the box alone.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { isFormula, KernelscopeError, locate } from "../../../js/inspect/index.js";
import { capitalised } from "../../shared/format.js";
import { startFrom, typeFormula } from "../../state/acts/formula.js";
import { STARTING_POINTS } from "../../state/formulas.js";
import { attempt } from "../../state/notices.js";
import { featureCount } from "../../state/presets.js";
import { base, ControlledElement, define, fieldOf } from "../../ui/base.js";
import { actionMenu } from "../../ui/fields.js";
import styles from "./editor.css";
import { typeset } from "./typeset.js";
import "./values.js";
import { verdictWords } from "./verdict.js";

/** @import { Mistake } from "../../state/formulas.js" */

const GALLERY = STARTING_POINTS.map((start) => /** @type {const} */ ([start, start.title]));

const VOCABULARY = [
  ["x, z, x[0]", "The two rows, and one feature"],
  ["+ - * / ^ abs exp log sqrt sin cos tanh min max pi", "Feature by feature"],
  ["sum(v) prod(v) norm(v) dot(u, v)", "From a row to a number"],
  [
    "RBF(l) Matern(l, nu) RationalQuadratic(l, alpha) ExpSineSquared(l, period) DotProduct(sigma0) WhiteKernel(noise)",
    "Kernels to build on",
  ],
];

let spells = 0;

/** @param {string} mistake The library's words, which follow its place, and may speak of keys. */
const sentenceOf = (mistake) =>
  mistake
    .replace("Give it a name in kernelParams", "Write a name in its place")
    .replace(/^(an?|the|there|that|brackets|feature)\b/, capitalised);

class FormulaEditor extends ControlledElement {
  static properties = {
    target: { attribute: false },
    label: {},
    draft: { state: true },
    showsHelp: { state: true },
  };
  static styles = [base, styles];

  /** @type {import("../../catalog/tasks.js").Watch<"kernel-check"> | undefined} */
  #check;
  /** @type {string[]} New names that look like slips, and are not. */
  #meant = [];
  #spell = "";

  constructor() {
    super();
    /** @type {import("../../state/acts/formula.js").Target & { shown?: number }} */
    this.target = /** @type {any} */ (undefined);
    this.label = "Kernel formula";
    /** @type {{ text: string, mistake: Mistake, over: string } | null} Typed over the formula that is in use. */
    this.draft = null;
    this.showsHelp = false;
  }

  attach() {
    // It is asked after a change but before `target` is renewed, when the step may have moved or gone.
    const options = () => {
      const { name, shown } = this.target;
      const experiment = this.controller.variant(shown);
      const step = /** @type {any} */ (locate(experiment, name)?.owner);
      return isFormula(step?.kernel) ? { variant: shown, step: experiment.steps.indexOf(step) } : null;
    };
    this.#check = this.watch({ compute: "kernel-check", options });
  }

  willUpdate() {
    if (this.draft?.over !== this.target.step.kernel) this.draft = null;
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    if (changes.has("target")) this.controller.refresh();
  }

  /** The browser would centre the box, and on a phone that scrolls the picture away behind the sheet. */
  focus() {
    const box = this.renderRoot.querySelector("textarea");
    box?.focus({ preventScroll: true });
    box?.scrollIntoView({ block: "nearest" });
  }

  get #width() {
    return (
      this.#check?.data?.features.length ?? featureCount(this.controller.variant(this.target.shown).data)
    );
  }

  /** @param {string} text */
  #take(text) {
    const how = { width: this.#width, meant: this.#meant, spell: this.#spell };
    /** @type {Mistake | null} */
    let mistake;
    try {
      mistake = typeFormula(this.controller, this.target, text, how);
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      mistake = { start: 0, end: text.length, mistake: error.message };
    }
    this.draft = mistake && { text, mistake, over: this.target.step.kernel };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) event.preventDefault();
    if (event.key === "Escape") this.draft = null;
  }

  #mistake() {
    if (!this.draft) return nothing;
    const { text, mistake } = this.draft;
    const { start, end, suggestion, newName } = mistake;
    /** @type {(words: string, mended: string, meant?: string) => unknown} */
    const cure = (words, mended, meant) =>
      html`<button @click=${() => {
        if (meant) this.#meant.push(meant);
        this.#take(mended);
        this.focus();
      }}>${words}</button>`;
    return html`<div class="warning">
      <span class="unseen">At character ${start + 1}:</span> ${sentenceOf(mistake.mistake)} The last formula that worked is still in use.
      <div class="row cures">
        ${suggestion ? cure(`Write ${suggestion.trim() || "a space"}`, text.slice(0, start) + suggestion + text.slice(end)) : nothing}
        ${newName ? cure(`Keep ${newName} as a new name`, text, newName) : nothing}
      </div>
    </div>`;
  }

  #box() {
    const { text = this.target.step.kernel, mistake } = this.draft ?? {};
    const { start = 0, end = 0 } = mistake ?? {};
    // The text lies under the box too, unseen. It gives the box its height, and a mistake its mark.
    const marked = mistake ? html`<mark>${text.slice(start, end) || " "}</mark>` : nothing;
    return html`<div class="box">
      <div class="under" aria-hidden="true">${text.slice(0, start)}${marked}${text.slice(end)}${" "}</div>
      <textarea
        rows="1"
        aria-label=${this.label}
        aria-invalid=${Boolean(mistake)}
        aria-describedby="said"
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck="false"
        .value=${live(text)}
        @focus=${() => (this.#spell = `formula ${++spells}`)}
        @keydown=${this.#key}
        @input=${(/** @type {Event} */ event) => this.#take(fieldOf(event).value)}
      ></textarea>
    </div>`;
  }

  render() {
    const { controller, target } = this;
    const found = this.#check?.data;
    const start = (/** @type {(typeof STARTING_POINTS)[number]} */ chosen) => {
      this.draft = null;
      attempt(() => startFrom(controller, target, chosen, this.#width));
    };
    return html`
      ${this.#box()}
      <div id="said" role="status" aria-busy=${!this.draft && !this.#check?.current}>
        ${this.draft ? this.#mistake() : verdictWords(found?.verdict)}
      </div>
      <div class="typeset" tabindex="0" role="group" aria-label="The formula in use">
        ${typeset(target.step.kernel).map((part) => html`<math displaystyle="true">${part}</math>`)}
      </div>
      <div class="row aids">
        ${controller.controls ? nothing : actionMenu("Start from an example", GALLERY, start)}
        <button class="quiet" aria-expanded=${this.showsHelp} aria-label="Help with formulas" @click=${() => (this.showsHelp = !this.showsHelp)}>Help</button>
      </div>
      <dl class="help" ?hidden=${!this.showsHelp}>
        ${VOCABULARY.map(([words, meaning]) => html`<dt>${meaning}</dt><dd><code>${words}</code></dd>`)}
        <dt>Any other name</dt><dd>gets a value and a slider.</dd>
      </dl>
      <ks-formula-values .controller=${controller} .target=${target} .features=${found?.features}></ks-formula-values>`;
  }
}

define("ks-formula-editor", FormulaEditor);
