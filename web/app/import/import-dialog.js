// A table as it was read, in which the target, the positive class, the columns and any held-out files are confirmed.

import { html, nothing } from "lit";
import { counted, HELD_OUT, inheritedOptions } from "../../../js/inspect/index.js";
import { changeColumns, importTable } from "../../state/acts/data.js";
import { splitFor } from "../../state/presets.js";
import { define } from "../../ui/base.js";
import { warningList } from "../../ui/fields.js";
import { controller } from "../session/session.js";
import { AskingDialog } from "./asking-dialog.js";
import { columnRow, roleFields, targetFields, targetOf } from "./column-choices.js";
import { fileField, GivenFile } from "./given-file.js";
import { readingProblem, readOptions } from "./read-options.js";
import { rewordedAll } from "./wording.js";

/**
 * @import { Choices } from "../../../js/inspect/index.js"
 * @import { Choosing } from "./column-choices.js"
 * @import { Part } from "./problem.js"
 * @import { Preview } from "./read-table.task.js"
 * @typedef {{ main: GivenFile, validation?: GivenFile, test?: GivenFile }} Files
 */

const COLUMNS_A_PAGE = 100;
const TITLES = { validation: "Validation rows", test: "Test rows" };

class ImportDialog extends AskingDialog {
  /** @type {Files} */
  files = { main: new GivenFile() };
  /** @type {Choices} */
  choices = {};
  /** @type {Preview | undefined} */
  #preview;
  #isChanged = false;
  #shownColumns = COLUMNS_A_PAGE;
  #startsWithParts = false;

  connectedCallback() {
    super.connectedCallback();
    this.#startsWithParts = Object.keys(this.files).length > 1 || Boolean(this.choices.group);
    this.#ask();
  }

  /**
   * @template {"read-table" | "whole-table"} Task
   * @param {Task} task
   * @returns {Promise<import("../../catalog/tasks.js").Answer<Task>>}
   */
  async #compute(task) {
    const { files, choices } = this;
    const sources = { main: await files.main.source() };
    for (const part of HELD_OUT) {
      if (files[part])
        Object.assign(sources, { [part]: await files[part].source(inheritedOptions(files.main.read)) });
    }
    const needs = files.main.isNew ? [] : /** @type {const} */ (["data"]);
    return controller.compute(task, /** @type {any} */ ({ sources, choices }), { needs, slow: true });
  }

  #ask() {
    this.whenAnswered(this.#compute("read-table"), (preview) => {
      this.#preview = preview;
      this.choices = preview.choices;
    });
  }

  /** @param {{ choices?: Choices, files?: Files }} changes */
  #change(changes) {
    Object.assign(this, changes);
    this.#isChanged = true;
    this.#ask();
  }

  /** @param {GivenFile} file */
  #rereader = (file) => (/** @type {string} */ name, /** @type {unknown} */ value) => {
    file.read = { ...file.read, [name]: value };
    // The labels may be others now.
    this.#change({ choices: { ...this.choices, positiveClass: null } });
  };

  /** @param {Required<Pick<Preview, "suggestion" | "main">>} preview */
  #accept({ suggestion, main }) {
    const { task, positiveClass, features, categorical, roles } = suggestion;
    const target = targetOf({ choices: this.choices, suggestion });
    const { files } = this;
    if (!files.main.isNew && !this.#isChanged) return this.close();
    this.whenAnswered(this.#compute("whole-table"), (tables) => {
      const own = controller.experiment.data;
      const heldOut = HELD_OUT.flatMap((part) =>
        files[part] ? [[part, { table: tables[part] ?? own[part]?.table }]] : [],
      );
      const table = tables.main ?? own.table;
      const data = {
        table,
        target,
        task: target === false ? null : task,
        positiveClass,
        features,
        categorical,
        ...roles,
        ...Object.fromEntries(heldOut),
      };
      const split = splitFor(task, main.rows, main.classes);
      if (files.main.isNew) importTable(controller, { data, split, label: files.main.name });
      else changeColumns(controller, { data, split });
      this.close();
    });
  }

  /** @param {Choosing} choosing */
  #columns(choosing) {
    const { columns } = choosing;
    const more = () => {
      this.#shownColumns += COLUMNS_A_PAGE;
      this.requestUpdate();
    };
    return html`<div class="columns" tabindex="0" role="group" aria-label="Columns">
      <table>
        <thead><tr>${["Learn from", "Kind", "Notes", "First values"].map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
        <tbody>${columns.slice(0, this.#shownColumns).map((column) => columnRow(column, choosing))}</tbody>
      </table>
      ${columns.length > this.#shownColumns ? html`<button class="quiet" @click=${more}>Show more columns</button>` : nothing}
    </div>`;
  }

  /** @param {"validation" | "test"} part */
  #partField(part) {
    const { [part]: file, ...others } = this.files;
    const count = this.#preview?.supplied?.[part];
    return fileField(`${TITLES[part]} from a file`, {
      chosen:
        file &&
        [file.name || "A table of their own", count && counted(count, "row")].filter(Boolean).join(", "),
      onChange: (chosen) =>
        this.#change({ files: /** @type {Files} */ ({ ...others, ...(chosen && { [part]: chosen }) }) }),
    });
  }

  /** @param {Choosing} choosing */
  #parts(choosing) {
    return html`<details ?open=${this.#startsWithParts}>
      <summary>Groups, weights, and validation or test files</summary>
      <div class="fields wide">${roleFields(choosing)}${HELD_OUT.map((part) => this.#partField(part))}</div>
    </details>`;
  }

  #status() {
    const { table, suggestion, supplied, problem } = this.#preview ?? {};
    if (this.isBusy) return "Reading…";
    if (!table || this.failure) return "";
    const used = suggestion && !problem ? `, ${suggestion.features.length} to learn from` : "";
    const beside = HELD_OUT.map((part) =>
      supplied?.[part] ? `; ${counted(supplied[part], `${part} row`)}` : "",
    );
    return `${counted(table.rowCount, "row")}, ${counted(table.columns.length, "column")}${used}${beside.join("")}. Nothing leaves this browser.`;
  }

  content = () => {
    const { files, choices } = this;
    const { table, suggestion, main, warnings = [], problem } = this.#preview ?? {};
    /** @type {Choosing | undefined} */
    const choosing = table && {
      columns: table.columns,
      choices,
      suggestion,
      choose: (made) => this.#change({ choices: made }),
    };
    const trouble = this.failure ?? problem;
    const troubled = files[trouble?.part ?? "main"] ?? files.main;
    const accept =
      !trouble && !this.isBusy && suggestion && main && (() => this.#accept({ suggestion, main }));
    const readable = /** @type {[Part, GivenFile][]} */ (Object.entries(files)).filter(
      ([, file]) => file.isNew && !(file === troubled && trouble?.samples?.length),
    );
    return html`
      ${choosing ? [targetFields(choosing), this.#columns(choosing)] : nothing}
      ${warnings.length > 0 ? html`<div class="stack notes">${warningList(rewordedAll(warnings))}</div>` : nothing}
      ${trouble ? readingProblem(trouble, troubled, this.#rereader(troubled)) : nothing}
      <div class="folded">
        ${choosing ? this.#parts(choosing) : nothing}
        ${readable.map(([part, file]) =>
          part === "main"
            ? readOptions(file.read, this.#rereader(file))
            : readOptions(
                { ...inheritedOptions(files.main.read), ...file.read },
                this.#rereader(file),
                `Options for reading the ${part} file`,
              ),
        )}
      </div>
      <div class="row actions">
        <span class="help" role="status">${this.#status()}</span>
        <button @click=${this.close}>Cancel</button>
        <button class="primary" ?disabled=${!accept} @click=${accept || nothing}>Use these data</button>
      </div>`;
  };
}

define("ks-import-dialog", ImportDialog);

/** @param {{ heading: string, files: Files, choices?: Choices }} settings */
export const showImport = (settings) => Object.assign(new ImportDialog(), settings).open();
