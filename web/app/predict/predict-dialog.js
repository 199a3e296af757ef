// What the lab's model says of a row that is typed, or of every row of a new file.
import { html, nothing } from "lit";
import { counted, METRICS, show } from "../../../js/inspect/index.js";
import { formatValue, shorten } from "../../shared/format.js";
import { define, fieldOf } from "../../ui/base.js";
import { downloadCsv } from "../../ui/download.js";
import { select, warningList } from "../../ui/fields.js";
import "../../ui/table.js";
import { AskingDialog } from "../import/asking-dialog.js";
import { fileField, GivenFile } from "../import/given-file.js";
import { readingProblem, readOptions } from "../import/read-options.js";
import { rewordedAll } from "../import/wording.js";
import styles from "./predict-dialog.css";

/**
 * @import { Label } from "../../../js/inspect/index.js"
 * @import { Answer } from "../../catalog/tasks.js"
 * @import { Controller } from "../../state/controller.js"
 */

const FIELDS_A_PAGE = 60;
const SHOWN_METRICS = ["accuracy", "balancedAccuracy", "rocAuc", "r2", "rmse", "mae"];

class PredictDialog extends AskingDialog {
  static styles = [AskingDialog.styles, styles];

  heading = "Predict for new rows";
  #controller;
  #subject;
  /** @type {(Label | null | undefined)[]} */
  #typed = [];
  /** @type {Answer<"predict-row"> | undefined} */
  #row;
  /** @type {GivenFile | undefined} */
  #file;
  /** @type {Answer<"predict-file"> | undefined} */
  #answer;
  #shownFields = FIELDS_A_PAGE;

  /**
   * @param {Controller} controller
   * @param {"steps" | "best"} model
   */
  constructor(controller, model) {
    super();
    this.#controller = controller;
    this.#subject = model === "best" ? { model } : controller.viewOf();
    // The page itself would import a dropped file.
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      this.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        const [file] = event.dataTransfer.files;
        if (file) this.#use(new GivenFile(file));
      });
    }
  }

  connectedCallback() {
    super.connectedCallback();
    this.#use(undefined);
  }

  /**
   * @param {GivenFile | undefined} file
   * @returns {Promise<void>}
   */
  #use(file) {
    [this.#file, this.#answer] = [file, undefined];
    const how = { slow: "model" in this.#subject };
    if (!file) {
      const asked = { ...this.#subject, typed: this.#typed };
      return this.whenAnswered(
        this.#controller.compute("predict-row", asked, how),
        (row) => (this.#row = row),
      );
    }
    const work = file
      .source()
      .then(({ source = "", read }) =>
        this.#controller.compute("predict-file", { ...this.#subject, source, read }, { slow: true }),
      );
    return this.whenAnswered(work, (answer) => (this.#answer = answer));
  }

  /**
   * @param {Answer<"predict-row">["fields"][number]} field
   * @param {number} j
   */
  #field({ name, levels, typical }, j) {
    /** @param {Label | null} value */
    const set = (value) => {
      this.#typed[j] = value;
      this.#use(undefined);
    };
    const value = this.#typed[j] === undefined ? typical : this.#typed[j];
    if (levels) {
      /** @type {[Label | null, string][]} */
      const options = levels.map((level) => [level, shorten(String(level), 40)]);
      return html`<label><span>${name}</span>${select(name, [...options, [null, "(not known)"]], value, set)}</label>`;
    }
    const type = (/** @type {Event} */ event) => set(fieldOf(event).value.trim());
    return html`<label><span>${name}</span><input type="text" value=${value ?? ""} placeholder="not known" autocomplete="off" @input=${type} /></label>`;
  }

  /** @param {Answer<"predict-row">} row */
  #typedRow({ fields, target, goal, predicted, scores, outside, problem }) {
    const verdict = {
      prediction: html`Predicted ${target}: <strong>${formatValue(predicted, 5)}</strong>`,
      detection: html`This row is <strong>${predicted === 1 ? "usual" : "an outlier"}</strong>`,
      projection: "Its components:",
    }[goal ?? "prediction"];
    const more = () => {
      this.#shownFields += FIELDS_A_PAGE;
      this.requestUpdate();
    };
    const beyond = outside
      .slice(0, 3)
      .map(({ name, least, most }) => `${name} (${formatValue(least)} to ${formatValue(most)})`);
    return html`<p class="help">The fields start at typical values. One that is left empty is filled in from the training rows.</p>
      <div class="fields typed">${fields.slice(0, this.#shownFields).map((field, j) => this.#field(field, j))}</div>
      ${fields.length > this.#shownFields ? html`<button class="quiet" @click=${more}>Show more columns</button>` : nothing}
      <p class="verdict" role="status">
        ${
          problem ??
          html`${verdict}
        <span class="help">${scores.map(({ name, value }) => `${name}: ${formatValue(value)}`).join(" · ")}</span>`
        }
      </p>
      ${beyond.length > 0 ? html`<p class="warning">No training row goes that far in ${beyond.join(", ")}, so the prediction may be far off.</p>` : nothing}`;
  }

  /** @param {NonNullable<Answer<"predict-file">["predictions"]>} predictions */
  #filePredictions(predictions) {
    const { scored, warnings } = predictions;
    const scores = Object.entries(scored ? METRICS[scored.task] : {}).flatMap(([metric, title]) =>
      SHOWN_METRICS.includes(metric) && Number.isFinite(scored?.scores[metric])
        ? `${title} ${formatValue(scored?.scores[metric])}`
        : [],
    );
    const weighted = scored?.weight === undefined ? "" : `, weighted by ${show(scored.weight)}`;
    return html`${scored ? html`<p class="verdict">Against ${show(scored.target)}${weighted}, on ${counted(scored.rows, "row")}: <strong>${scores.join(" · ")}</strong></p>` : nothing}
      <ks-table label="Predictions" .table=${predictions}></ks-table>
      ${warnings.length > 0 ? html`<div class="stack notes">${warningList(rewordedAll(warnings))}</div>` : nothing}`;
  }

  content = () => {
    const file = this.#file;
    const { predictions, problem = this.failure } = this.#answer ?? {};
    /** @type {import("../import/read-options.js").OnChange} */
    const reread = (name, value) => {
      if (file) file.read = { ...file.read, [name]: value };
      this.#use(file);
    };
    return html`
      ${!file && this.#row ? this.#typedRow(this.#row) : nothing}
      <div class="fields wide">${fileField(file ? "File" : "Or every row of a file", { chosen: file?.name, onChange: (chosen) => this.#use(chosen) })}</div>
      ${predictions ? this.#filePredictions(predictions) : nothing}
      ${problem ? readingProblem(problem, file ?? new GivenFile(), reread) : nothing}
      ${file && !problem?.samples?.length ? readOptions(file.read, reread) : nothing}
      <div class="row actions">
        <span class="help" role="status">${this.isBusy && (file || !this.#row) ? "Predicting…" : predictions && `${counted(predictions.rows.length, "row")}. Nothing leaves this browser.`}</span>
        <button @click=${this.close}>Done</button>
        ${predictions ? html`<button class="primary" @click=${() => downloadCsv("predictions", predictions)}>Download as CSV</button>` : nothing}
      </div>`;
  };
}

define("ks-predict-dialog", PredictDialog);

/**
 * @param {Controller} controller
 * @param {"steps" | "best"} model
 */
export const showPredict = (controller, model) => new PredictDialog(controller, model).open();
