// A table as it was read, in which the target, the positive class and the columns are confirmed.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { counted, isMissing, KernelscopeError, REASONS } from "../../../js/inspect/index.js";
import { formatValue, shorten } from "../../shared/format.js";
import { changeColumns, importTable } from "../../state/acts/data.js";
import { splitFor } from "../../state/presets.js";
import { controller } from "../../state/session.js";
import { base, define, fieldOf } from "../../ui/base.js";
import { Dialog } from "../../ui/dialog.js";
import { select, warningList } from "../../ui/fields.js";
import { bytesOf } from "./bytes.js";
import styles from "./import-dialog.css";
import { readOptionFields } from "./read-options.js";

/**
 * @import { Choices } from "../../../js/inspect/index.js"
 * @typedef {import("../../catalog/tasks.js").Answer<"read-table">} Preview
 */

const COLUMNS_A_PAGE = 100;

class ImportDialog extends Dialog {
  static styles = [base, styles];

  /** @type {Blob | string | undefined} Without one, the lab's own table. */
  source;
  /** @type {Choices} */
  choices = {};
  /** @type {Promise<ArrayBuffer> | string | undefined} */
  #content;
  /** @type {Record<string, unknown>} */
  #read = {};
  /** @type {Preview | undefined} */
  #preview;
  #failure = "";
  #id = Math.random();
  #asked = 0;
  #isBusy = false;
  #shownColumns = COLUMNS_A_PAGE;

  connectedCallback() {
    super.connectedCallback();
    this.#choose({});
  }

  async #source() {
    const asked = { id: this.#id, read: this.#read };
    this.#content ??= this.source instanceof Blob ? bytesOf(this.source) : this.source;
    return { ...asked, source: await this.#content };
  }

  /** @param {Choices} choices */
  async #askPreview(choices) {
    const source = await this.#source();
    const needs = source.source === undefined ? /** @type {const} */ (["data"]) : [];
    return controller.compute("read-table", { ...source, choices }, { needs, slow: true });
  }

  async #askTable() {
    return controller.compute("whole-table", await this.#source(), { needs: [], slow: true });
  }

  /**
   * Shows that it is at work and then any refusal, unless later work has begun meanwhile.
   * @template T
   * @param {Promise<T>} work
   * @param {(result: T) => void} use
   */
  async #await(work, use) {
    const turn = ++this.#asked;
    this.#isBusy = true;
    this.requestUpdate();
    try {
      const result = await work;
      if (turn !== this.#asked || !this.isConnected) return;
      this.#failure = "";
      use(result);
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      if (turn !== this.#asked) return;
      this.#failure = error.message;
    }
    this.#isBusy = false;
    this.requestUpdate();
  }

  /** @param {Choices} choices */
  #choose(choices) {
    this.choices = { ...this.choices, ...choices };
    this.#await(this.#askPreview(this.choices), (preview) => (this.#preview = preview));
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  #reread(name, value) {
    this.#read = { ...this.#read, [name]: value };
    this.choices = {};
    this.#choose({});
  }

  /** @param {NonNullable<Preview["suggestion"]>} suggestion */
  #accept({ target, task, positiveClass, features, categorical }) {
    const { source } = this;
    const own = source === undefined && controller.experiment.data.table;
    const classes = this.#preview?.classes;
    this.#await(own ? Promise.resolve(own) : this.#askTable(), (table) => {
      const data = { table, target, task, positiveClass, features, categorical };
      const split = splitFor(task, table.rows.length, classes);
      if (own) changeColumns(controller, { data, split });
      else importTable(controller, { data, split, label: source instanceof File ? source.name : "" });
      this.close();
    });
  }

  /** @param {Preview} preview */
  #question({ columns, suggestion }) {
    const { target = suggestion?.target, task = suggestion?.task } = this.choices;
    const names = columns.map(({ name }) => /** @type {const} */ ([name, shorten(name, 40)]));
    const retarget = (/** @type {unknown} */ name) => {
      this.choices = {};
      this.#choose({ target: String(name) });
    };
    const tasks = /** @type {const} */ ([
      ["classification", "classes"],
      ["regression", "an amount"],
    ]);
    const classes = suggestion?.classes ?? [];
    const labels = classes.map((label) => /** @type {const} */ ([label, shorten(String(label), 40)]));
    return html`<div class="fields">
      <label>Predict${select("Predict", names, target, retarget)}</label>
      <label>It holds${select("It holds", tasks, task, (one) => this.#choose({ target, task: one, positiveClass: null }))}</label>
      ${
        classes.length === 2
          ? html`<label>Positive class${select("Positive class", labels, suggestion?.positiveClass, (positiveClass) => this.#choose({ positiveClass }))}</label>`
          : nothing
      }
    </div>`;
  }

  /**
   * @param {Preview["columns"][number]} column
   * @param {Preview["suggestion"]} suggestion
   */
  #row({ name, kind, missing, first }, suggestion) {
    const features = /** @type {string[]} */ (this.choices.features ?? suggestion?.features ?? []);
    const isTarget = name === suggestion?.target;
    const isUsed = features.includes(name);
    const toggle = (/** @type {Event} */ event) => {
      const isOn = fieldOf(event).checked;
      const names = this.#preview?.columns.map((column) => column.name) ?? [];
      this.#choose({
        target: suggestion?.target,
        features: names.filter((one) => (one === name ? isOn : features.includes(one))),
      });
    };
    const codes = /** @type {string[]} */ (this.choices.categorical ?? []);
    const recode = (/** @type {boolean} */ isCode) =>
      this.#choose({ categorical: isCode ? [...codes, name] : codes.filter((one) => one !== name) });
    const mayBeCodes = codes.includes(name) || suggestion?.maybeCategorical.includes(name);
    const leftOut = suggestion?.leftOut.find((one) => one.name === name && one.reason !== "chosen");
    const notes = [
      isTarget && "the target",
      leftOut && REASONS[leftOut.reason],
      missing > 0 && `${missing} missing`,
    ];
    return html`<tr class=${isTarget ? "target" : isUsed ? "" : "unused"}>
      <td><label class="row"><input type="checkbox" .checked=${live(isUsed || isTarget)} ?disabled=${isTarget || !suggestion} @change=${toggle} /><span>${name}</span></label></td>
      <td>${
        mayBeCodes
          ? select(
              `Kind of ${name}`,
              [
                [false, "number"],
                [true, "category"],
              ],
              codes.includes(name),
              recode,
            )
          : kind
      }</td>
      <td class="help">${notes.filter(Boolean).join("; ")}</td>
      <td class="help">${first.map((value) => (isMissing(value) ? "–" : shorten(formatValue(value, 8), 18))).join(" · ")}</td>
    </tr>`;
  }

  /** @param {Preview} preview */
  #columns({ columns, suggestion }) {
    const more = () => {
      this.#shownColumns += COLUMNS_A_PAGE;
      this.requestUpdate();
    };
    return html`<div class="columns" tabindex="0" role="group" aria-label="Columns">
      <table>
        <thead><tr>${["Learn from", "Kind", "Notes", "First values"].map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
        <tbody>${columns.slice(0, this.#shownColumns).map((column) => this.#row(column, suggestion))}</tbody>
      </table>
      ${columns.length > this.#shownColumns ? html`<button class="quiet" @click=${more}>Show more columns</button>` : nothing}
    </div>`;
  }

  content = () => {
    const preview = this.#failure ? undefined : this.#preview;
    const problem = this.#failure || preview?.problem;
    const ready = problem || this.#isBusy ? undefined : preview?.suggestion;
    const size =
      preview &&
      `${counted(preview.rowCount, "row")}, ${counted(preview.columns.length, "column")}${ready ? `, ${ready.features.length} to learn from` : ""}. Nothing leaves this browser.`;
    return html`
      ${preview ? [this.#question(preview), this.#columns(preview)] : nothing}
      ${problem ? html`<p class="warning" role="alert">${problem}</p>` : nothing}
      ${preview?.warnings.length ? html`<div class="stack notes">${warningList(preview.warnings)}</div>` : nothing}
      ${
        this.source === undefined
          ? nothing
          : html`<details ?open=${Boolean(this.#failure) || Object.keys(this.#read).length > 0}>
              <summary>Options for reading</summary>
              <div class="fields">${readOptionFields(this.#read, (name, value) => this.#reread(name, value))}</div>
            </details>`
      }
      <div class="row actions">
        <span class="help" role="status">${this.#isBusy ? "Reading…" : size}</span>
        <button @click=${this.close}>Cancel</button>
        <button class="primary" ?disabled=${!ready} @click=${() => ready && this.#accept(ready)}>Use these data</button>
      </div>`;
  };
}

define("ks-import-dialog", ImportDialog);

/** @param {{ heading: string, source?: Blob | string, choices?: Choices }} settings */
export const showImport = (settings) => Object.assign(new ImportDialog(), settings).open();
