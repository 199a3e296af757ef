// The experiments that this browser keeps.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { KernelscopeError } from "../../../js/inspect/index.js";
import {
  deleteExperiment,
  duplicateExperiment,
  listExperiments,
  renameExperiment,
} from "../../state/keeping/list.js";
import { base, define, fieldOf } from "../../ui/base.js";
import { Dialog } from "../../ui/dialog.js";
import { icon, iconButton } from "../../ui/icons.js";
import { showLab } from "./address.js";
import { downloadExperiment } from "./experiment-file.js";
import styles from "./list-dialog.css";
import { session } from "./session.js";

/** @typedef {import("../../state/keeping/list.js").Entry & { undo?: () => Promise<void> }} Row */

const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const LONGEST_NAME = 100;

export class ListDialog extends Dialog {
  static styles = [base, styles];

  heading = "Experiments";
  /** @type {Row[] | undefined} */
  #rows;
  /** @type {Map<string, Row>} Each keeps its place, so that a second click cannot land on another experiment. */
  #deleted = new Map();
  /** @type {string | undefined} */
  #renaming;
  #failure = "";
  /** @type {Promise<void>} */
  #work = Promise.resolve();

  connectedCallback() {
    super.connectedCallback();
    this.#do(() => {});
  }

  /**
   * Acts in turn, and then shows the list as it stands.
   * @param {() => unknown} act
   * @param {string} [focus] A selector for what has the focus afterwards.
   */
  #do(act, focus) {
    this.#work = this.#work.then(async () => {
      this.#failure = "";
      try {
        await act();
      } catch (error) {
        if (!(error instanceof KernelscopeError)) throw error;
        this.#failure = error.message;
      }
      this.#rows = [...(await listExperiments(session)), ...this.#deleted.values()].sort(
        (a, b) => b.changed - a.changed,
      );
      await this.#showWithFocus(focus);
    });
  }

  /** @param {string} [selector] */
  async #showWithFocus(selector) {
    this.requestUpdate();
    await this.updateComplete;
    const target = selector && this.renderRoot.querySelector(selector);
    if (target instanceof HTMLElement) target.focus();
    if (target instanceof HTMLInputElement) target.select();
  }

  /** @param {() => unknown} act */
  #leave(act) {
    this.#do(async () => {
      await act();
      this.close();
      showLab();
    });
  }

  /** @param {Row} row */
  #open({ key }) {
    this.#leave(async () => {
      if (!(await session.openStored(key)))
        throw new KernelscopeError("storage", "It was deleted in another tab.");
    });
  }

  /** @param {Row} row */
  #delete(row) {
    const act = async () => {
      if (!this.#deleted.has(row.key))
        this.#deleted.set(row.key, { ...row, undo: await deleteExperiment(session, row.key) });
    };
    this.#do(act, `[data-key="${row.key}"] button`);
  }

  /** @param {Row} row */
  #nameField({ key, title }) {
    /** @param {string} name */
    const end = (name) => {
      if (this.#renaming !== key) return;
      this.#renaming = undefined;
      this.#do(() => name === title || renameExperiment(session, key, name));
    };
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      end(event.key === "Enter" ? fieldOf(event).value : title);
      this.#do(() => {}, `[data-key="${key}"] .open`);
    };
    return html`<input
      type="text"
      aria-label="Name"
      maxlength=${LONGEST_NAME}
      .value=${title}
      @keydown=${onKey}
      @blur=${(/** @type {Event} */ event) => end(fieldOf(event).value)}
    />`;
  }

  /** @param {Row} row */
  #kept(row) {
    const { key, title, picture, changed, isSaved } = row;
    const isInHand = key === session.current.key;
    const rename = () => {
      this.#renaming = key;
      this.#showWithFocus("input");
    };
    const notes = [DATES.format(changed), isInHand && "open in this tab", !isSaved && "not saved"];
    const image = html`<span class="picture">${picture ? html`<img alt="" src=${picture} />` : icon("image")}</span>`;
    const download = () => downloadExperiment((session.copyOf(key) ?? session.current).experiment);
    return html`${
      this.#renaming === key
        ? html`<div class="open">${image}${this.#nameField(row)}</div>`
        : html`<button class="quiet open" aria-current=${isInHand} @click=${() => this.#open(row)}>
            ${image}<span><b>${title}</b> <small class="help">${notes.filter(Boolean).join(" · ")}</small></span>
          </button>`
    }
      ${iconButton("pen", `Rename ${title}`, rename)}
      ${
        isSaved
          ? iconButton("copy", `Duplicate ${title}`, () => this.#do(() => duplicateExperiment(session, key)))
          : iconButton("download", `Download ${title}`, download)
      }
      ${iconButton("delete", `Delete ${title}`, () => this.#delete(row))}`;
  }

  /** @param {Row} row */
  #gone({ key, title, undo }) {
    const restore = async () => {
      await undo?.();
      this.#deleted.delete(key);
    };
    return html`<p class="gone">
      <span class="help">Deleted “${title}”.</span>
      <button aria-label="Undo deleting ${title}" @click=${() => this.#do(restore, `[data-key="${key}"] .open`)}>Undo</button>
    </p>`;
  }

  content = () => {
    const { problem } = session;
    const rows = this.#rows ?? [];
    return html`
      ${problem ? html`<p class="warning">${problem} Download what is not saved, or it will go when you close this tab.</p>` : nothing}
      ${this.#failure ? html`<p class="warning" role="alert">${this.#failure}</p>` : nothing}
      ${this.#rows?.length === 0 ? html`<p>None yet. An experiment is kept here from its first change.</p>` : nothing}
      <ul aria-busy=${!this.#rows}>
        ${repeat(
          rows,
          ({ key }) => key,
          (row) => html`<li data-key=${row.key}>${row.undo ? this.#gone(row) : this.#kept(row)}</li>`,
        )}
      </ul>
      <div class="row actions">
        <span class="help">They are kept in this browser only. Use Export for a file.</span>
        <button @click=${() => this.#leave(() => session.startOver())}>${icon("plus")}New experiment</button>
      </div>`;
  };
}

define("ks-experiment-list", ListDialog);
