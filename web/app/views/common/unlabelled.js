// The Fit view of a model that learns without labels.
import { html, nothing } from "lit";
import { datasets, goalOf, isFormula } from "../../../../js/inspect/index.js";
import { chart } from "../../../catalog/charts.js";
import { modelOf } from "../../../shared/steps.js";
import { learnToDenoise } from "../../../state/acts/model.js";
import { attempt } from "../../../state/notices.js";
import { fitWarnings } from "./fit-warnings.js";

/**
 * @import { ChartEntry } from "../../../catalog/charts.js"
 * @import { Controller } from "../../../state/controller.js"
 * @typedef {{ main: ChartEntry, beside: ChartEntry[], below: ChartEntry[], offer?: unknown }} Layout
 */

/**
 * @param {number} width
 * @returns {Layout}
 */
const detectionLayout = (width) =>
  width === 1
    ? { main: "outlier-scores", beside: [], below: [] }
    : {
        main: { kind: "outliers", editable: true, choosePlane: true },
        beside: ["outlier-scores"],
        below: [],
      };

/**
 * @param {Controller} controller
 * @param {number} width
 * @returns {Layout}
 */
function projectionLayout(controller, width) {
  const { experiment } = controller;
  const hasWayBack = modelOf(experiment).fitInverseTransform;
  if (width === 2) {
    const [second, ...below] = [...(hasWayBack ? ["reconstruction"] : []), "component-shares"];
    return { main: { kind: "component-map", editable: true }, beside: ["components", second], below };
  }
  const plain = { main: "components", beside: ["component-shares"], below: [] };
  if (!datasets[experiment.data.dataset ?? ""]?.picture || experiment.data.features) return plain;
  if (hasWayBack && experiment.steps.length === 1)
    return { ...plain, beside: ["denoising", ...plain.beside] };
  const offer = html`<div class="offer">
    <p class="help">With more components and the way back, kernel PCA can clean noisy pictures. Pixels need no scaling.</p>
    <button @click=${() => attempt(() => learnToDenoise(controller))}>Set it up to denoise</button>
  </div>`;
  return { ...plain, below: hasWayBack ? ["denoising"] : [], offer };
}

/**
 * @param {Controller} controller
 * @param {number} width The number of features, once each category has become columns of its own.
 */
export function unlabelledFit(controller, width) {
  const { experiment } = controller;
  const show = (/** @type {ChartEntry} */ entry) => chart(controller, entry);
  const {
    main,
    beside,
    below,
    offer = nothing,
  } = goalOf(experiment.steps) === "detection" ? detectionLayout(width) : projectionLayout(controller, width);
  const ofFormula = isFormula(modelOf(experiment).kernel) ? ["kernel-profile", "prior"] : [];
  return html`<div class="top">
      ${show(main)}
      <div class="beside">${show({ kind: "scores", chooseMetric: true })}${fitWarnings(controller)}${beside.map(show)}${offer}</div>
    </div>
    <div class="below">${[...below, ...ofFormula].map(show)}</div>`;
}
