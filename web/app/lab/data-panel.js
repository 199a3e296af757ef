// Where the rows come from, and how they are split.

import { html, nothing, svg } from "lit";
import { counted, generators } from "../../../js/inspect/index.js";
import { chooseData, startDrawing } from "../../state/acts/data.js";
import { base, ControlledElement, define } from "../../ui/base.js";
import "../../figure/controls.js";
import { isBlank } from "../../shared/drawn-points.js";
import { formatCount } from "../../shared/format.js";
import { attempt } from "../../state/notices.js";
import { ALL_SOURCES, MORE_SOURCES, SOURCES } from "../../state/presets.js";
import { fileButton } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import predictForNewRows from "../exports/new-rows.js";
import { chooseColumns, openFiles, showPasteBox } from "../import/open.js";
import styles from "./panel.css";

/** @import { Watch } from "../../catalog/tasks.js" */

/** A part that has a file of its own has no size to set. @param {Record<string, unknown>} data */
const splitControls = (data) => [
  ...["test", "validation"].flatMap((part) => (data[part] ? [] : { name: `split.${part}Size`, label: part })),
  ...(data.test && data.validation ? [] : ["split.randomState", "split.shuffle"]),
  ...(data.task === "classification" && !(data.test && data.validation) ? ["split.stratify"] : []),
];

/** @param {Record<string, unknown>} data */
const splitNotes = (data) =>
  [
    data.validation && "The validation rows come from a file of their own.",
    data.test && "The test rows come from a file of their own.",
    data.group !== undefined && `Rows with the same “${data.group}” stay together, here and in folds.`,
    data.weight !== undefined && `Every fit and score weights the rows by “${data.weight}”.`,
  ].flatMap((note) => (note ? html`<p class="help">${note}</p>` : []));

/** @param {string[] | undefined} paths One for each colour. */
const thumbnail = (paths) =>
  html`<svg viewBox="-6 -6 112 112" aria-hidden="true">
    ${paths?.map((path, code) => svg`<path d=${path} stroke="var(--ks-class-${code})"></path>`)}
  </svg>`;

class DataPanel extends ControlledElement {
  static styles = [base, styles];

  /** @type {Watch<"summary"> | undefined} */
  #summary;
  /** @type {Map<object, string[]>} By source. */
  #thumbnails = new Map();

  attach() {
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"] });
    this.#loadThumbnails();
  }

  /** After the first picture, which they must not delay. */
  async #loadThumbnails() {
    const { controller } = this;
    do await new Promise((resume) => controller.addEventListener("status", resume, { once: true }));
    while (!this.#summary?.current);
    await this.#addThumbnails(SOURCES);
  }

  /** @param {typeof SOURCES} wanted */
  async #addThumbnails(wanted) {
    for (const one of wanted) this.#thumbnails.set(one, []);
    const sources = wanted.map(({ data }) => data);
    const found = await this.controller.compute("thumbnails", { sources }, { needs: [] }).catch(() => []);
    for (const [i, paths] of found.entries()) this.#thumbnails.set(wanted[i], paths);
    this.requestUpdate();
  }

  /** A dataset has no sliders, which leaves room for another row. */
  get #offersMore() {
    const { experiment, view } = this.controller;
    return Boolean(experiment.data.dataset) || view.tab === "data";
  }

  updated() {
    const isDue = this.#offersMore && this.#thumbnails.get(SOURCES[0])?.length;
    if (isDue && !this.#thumbnails.has(MORE_SOURCES[0])) this.#addThumbnails(MORE_SOURCES);
  }

  #splitLine() {
    const sizes = this.#summary?.error ? undefined : this.#summary?.data?.sizes;
    if (!sizes) return "Split";
    const parts = Object.entries(sizes).filter(([, size]) => size > 0);
    return parts.map(([part, size]) => `${formatCount(size)} ${part}`).join(" · ");
  }

  render() {
    const { controller } = this;
    const { data } = controller.experiment;
    const source = ALL_SOURCES.find(({ name }) => name === (data.dataset ?? data.generator));
    const summary = this.#summary?.data;
    const options = Object.entries(generators[data.generator ?? ""]?.schema ?? {})
      .filter(([name, param]) => !param.advanced || name === "randomState")
      .map(([name]) => `data.${name}`);
    return html`<div class="stack">
      <div class="lead">
        <span>${source?.title ?? (controller.experiment.label || "Your table")}</span>
        ${data.table?.rows.length ? html`<button @click=${chooseColumns}>Columns…</button>` : nothing}
        ${!data.table && summary ? html`<span class="help">${counted(summary.featureNames.length, "feature")}, ${summary.classes ? counted(summary.classes.length, "class", "classes") : "regression"}</span>` : nothing}
      </div>
      <div class="sources" role="group" aria-label="Built-in data">
        ${[...SOURCES, ...(this.#offersMore ? MORE_SOURCES : [])].map(
          (one) => html`<button
            title=${one.title}
            aria-label=${one.title}
            aria-pressed=${one === source}
            @click=${() => chooseData(controller, one.data)}
          >${thumbnail(this.#thumbnails.get(one))}</button>`,
        )}
      </div>
      <div class="row own">
        ${fileButton([icon("open"), "Open…"], openFiles, { multiple: true })}
        <button @click=${showPasteBox}>${icon("paste")}Paste…</button>
        <button @click=${() => startDrawing(controller)}>${icon("pen")}Draw</button>
      </div>
      ${data.table && !isBlank(data) ? html`<button @click=${() => attempt(() => predictForNewRows.run(controller))}>Predict for new rows…</button>` : nothing}
      ${options.length > 0 ? html`<ks-controls terse style="--ks-control-gap:2px" .controller=${controller} .names=${options}></ks-controls>` : nothing}
      <details>
        <summary>${this.#splitLine()}</summary>
        <div class="stack"><ks-controls .controller=${controller} .names=${splitControls(data)}></ks-controls>${splitNotes(data)}</div>
      </details>
    </div>`;
  }
}

define("ks-data-panel", DataPanel);
