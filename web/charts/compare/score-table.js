// One metric for every model and every part of the rows. Each model's test score has a seal of its own.

import { html, nothing } from "lit";
import { METRICS } from "../../../js/inspect/index.js";
import { ChartElement } from "../../drawing/chart-element.js";
import { comparedModels, seriesToken, VARIANT_KEYS } from "../../drawing/compared-models.js";
import { metricOnShow } from "../../drawing/metric.js";
import { cautionAfter } from "../../drawing/seal.js";
import { formatBeside, formatScore } from "../../shared/format.js";
import { sentenceFor } from "../../state/advice/index.js";
import { revealAtEnd } from "../../state/epoch.js";
import { icon } from "../../ui/icons.js";
import { partTitle, stateOf } from "../fit/scores.js";
import styles from "./score-table.css";

/** @typedef {ReturnType<typeof import("./score-table.task.js").default>} Data */

const LOSSES = ["logLoss", "rmse", "mse", "mae"];

/** @extends {ChartElement<Data>} */
export default class ScoreTable extends ChartElement {
  static styles = [ChartElement.styles, styles];
  static title = "Scores";
  static needs = VARIANT_KEYS;
  static spansVariants = true;

  /** @returns {import("../../catalog/tasks.js").Request<"score-table">} */
  request() {
    return { models: comparedModels(this) };
  }

  /** @param {Data} models */
  #layout(models) {
    const results = models.flatMap(({ result }) => result ?? []);
    const all = results.flatMap((result) => result.parts);
    const task = results[0]?.task ?? "classification";
    const metrics = Object.entries(METRICS[task]).filter(
      ([name], i) => i === 0 || all.some((part) => name in part.model),
    );
    const [metric, title] = metricOnShow(metrics, this);
    const sealed = results.some(({ sealedRows }) => sealedRows > 0) ? ["test"] : [];
    const parts = [...new Set([...all.map(({ name }) => name), ...sealed])];
    const scores = models.map(({ result }) =>
      parts.map((name) => result?.parts.find((part) => part.name === name)?.model[metric]),
    );
    const baseline = parts.map((name) => all.find((part) => part.name === name)?.baseline?.[metric]);
    return { task, metrics, metric, title, parts, scores, baseline };
  }

  detail(/** @type {Data} */ models) {
    return this.options.chooseMetric ? "" : this.#layout(models).title;
  }

  menu(/** @type {Data} */ models) {
    const { metrics, metric } = this.#layout(models);
    return this.options.chooseMetric ? this.viewMenu("metric", "Metric", metrics, metric) : undefined;
  }

  /** @param {Data[number]} model */
  #seal({ label, variant }) {
    const reveal = () => {
      revealAtEnd(this.controller, { variant });
      /** @type {HTMLElement} */ (this.renderRoot.querySelector("table")).focus();
    };
    return html`<button aria-label="Reveal the test score of ${label}" @click=${reveal}>${icon("lock")}Reveal</button>`;
  }

  body(/** @type {Data | undefined} */ models) {
    if (!models) return nothing;
    const { task, metric, parts, scores, baseline } = this.#layout(models);
    const judged = parts.indexOf("validation");
    const best = Math[LOSSES.includes(metric) ? "min" : "max"](
      ...scores.map((row) => Number(row[judged])).filter(Number.isFinite),
    );
    const rows = models.map((model, i) => {
      const cells = parts.map((name, j) => {
        const isSealed = name === "test" && Boolean(model.result?.sealedRows);
        const text = isSealed ? this.#seal(model) : formatScore(scores[i][j]);
        return html`<td class="number">${j === judged && scores[i][j] === best ? html`<strong>${text}</strong>` : text}</td>`;
      });
      const hasOtherTask = model.result && model.result.task !== task;
      const scored = hasOtherTask
        ? html`<td class="number" colspan=${parts.length}>has no such score</td>`
        : cells;
      return html`<tr>
        <th scope="row"><span class="dot" style="background:var(--ks-${seriesToken(i)})"></span>${model.label} <span class="help">${stateOf({ epoch: model.epoch, threshold: model.result?.threshold })}</span></th>
        ${model.problem ? html`<td class="number" colspan=${parts.length} title=${sentenceFor(model.problem, this.controller, { variant: model.variant })}>could not be fitted</td>` : scored}
      </tr>`;
    });
    const isRevealed = models.some(({ unsealed }) => unsealed);
    return html`<table tabindex="-1">
        <thead><tr><th scope="col">Model</th>${parts.map((name) => html`<th scope="col" class="number">${partTitle(name)}</th>`)}</tr></thead>
        <tbody>${rows}</tbody>
        <tfoot><tr><th scope="row">Baseline</th>${baseline.map((score, j) => html`<td class="number">${formatBeside(score, scores[0][j])}</td>`)}</tr></tfoot>
      </table>
      <p class="help" role="status">${isRevealed ? cautionAfter(this.controller.view.looks) : ""}</p>`;
  }

  table(/** @type {Data} */ models) {
    const { title, parts, scores } = this.#layout(models);
    return {
      columns: ["Model", ...parts.map((name) => `${title}, ${name}`)],
      rows: models.map(({ label }, i) => [label, ...scores[i].map((score) => score ?? null)]),
    };
  }
}
