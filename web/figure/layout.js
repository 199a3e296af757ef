// Where a figure's charts and controls go. It depends on the experiment alone, never on a result, so that a figure
// has its size before it starts.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { styleMap } from "lit/directives/style-map.js";
import { chart, chartClasses, chartKinds } from "../catalog/charts.js";
import "./controls.js";
import { goalOf, isFormula, METRICS } from "../../js/inspect/index.js";
import { longForm } from "../state/labels.js";
import "./warnings.js";
import { locate } from "../state/params.js";

/**
 * @import { LazyController as Controller } from "./lazy-controller.js"
 * @typedef {{ kind: string, wide?: boolean, height?: number } & import("../state/controller.js").Options} Entry
 */

const TABLE_ROW = 36;
/** More controls than this would hide the charts of a phone if they stayed in sight. */
const MOST_PINNED = 2;

/** @param {Entry} entry */
const kindOf = ({ kind }) =>
  /** @type {NonNullable<ReturnType<typeof chartClasses.get>>} */ (chartClasses.get(kind));

/** @param {Entry} entry */
function shapeOf(entry) {
  const { shape } = chartKinds[entry.kind];
  if (shape === "strip") return "strip";
  return kindOf(entry).prototype.isPlot || shape === "companion" ? "plot" : "sheet";
}

/**
 * @param {Controller} controller
 * @param {string} kind
 */
const usualHeight = ({ experiment }, kind) =>
  kind === "score-table" ? TABLE_ROW * (experiment.variants.length + 2.75) : chartKinds[kind].height;

/** @param {Entry} entry */
function fits(entry) {
  const { compute, slow, needs } = kindOf(entry);
  return compute !== null && !slow && needs.includes("steps") && entry.model !== "best";
}

/**
 * @param {import("../state/controller.js").Controller} controller
 * @returns {Entry[]}
 */
export function entriesOf({ view, experiment: { data, steps, variants } }) {
  const model = [steps, ...variants.map((own) => own.steps ?? [])].find((own) => own.length > 0);
  const isLine = data.generator === "curve" || (data.features?.length ?? data.nFeatures) === 1;
  /** @type {Record<string, string>} */
  const withoutLabels = { detection: isLine ? "outlier-scores" : "outliers", projection: "components" };
  /** @type {(string | Entry)[]} */
  const charts =
    view.charts ??
    (model ? [withoutLabels[goalOf(model)] ?? (isLine ? "curve" : "boundary"), "scores"] : ["scatter"]);
  return charts.map((entry) => (typeof entry === "string" ? { kind: entry } : entry));
}

/**
 * What the figure is about, and so what its code should do.
 * @param {import("../state/controller.js").Controller} controller
 */
export function subjectOf(controller) {
  const entries = entriesOf(controller);
  const scores = entries.filter(({ kind }) => kind === "scores" || kind === "score-table");
  const usual = Object.keys(METRICS[controller.experiment.data.task ?? "classification"])[0];
  return {
    isDataAlone: entries.every((entry) => chartKinds[entry.kind].uses !== undefined),
    hasSearch: entries.some((entry) => kindOf(entry).needs.includes("search") || entry.model === "best"),
    metrics: scores.map(({ metric }) => String(metric ?? controller.view.metric ?? usual)),
  };
}

/**
 * @param {Controller} controller
 * @param {Entry[]} entries
 */
function grid(controller, entries) {
  if (entries.length === 0) return nothing;
  const cells = entries.map((entry) => {
    const { wide, height = usualHeight(controller, entry.kind), ...options } = entry;
    const size = styleMap({ "--height": height ? `${height}px` : undefined });
    return html`<div class="cell ${shapeOf(entry)} ${wide ? "wide" : ""}" style=${size}>${chart(controller, options)}</div>`;
  });
  const across = entries.filter((entry) => shapeOf(entry) === "plot" && !entry.wide).length;
  return html`<div class="charts" data-count=${across}>${cells}</div>`;
}

/** @param {Controller} controller */
function switches(controller) {
  const { view, experiment } = controller;
  if (view.layout !== "switch") return nothing;
  const [chosen] = controller.shownVariants;
  /** @type {{ label: string }[]} */
  const variants = experiment.variants;
  return html`<div class="switch">${variants.map(
    ({ label }, variant) =>
      html`<button aria-pressed=${variant === chosen} @click=${() => controller.setView({ variant })}>${label}</button>`,
  )}</div>`;
}

/** @param {Controller} controller */
export function layout(controller) {
  const entries = entriesOf(controller);
  const shown = controller.shownVariants;
  const isRow = shown.length > 1;
  const isShared = (/** @type {Entry} */ entry) => kindOf(entry).spansVariants || "variant" in entry;
  const entriesFor = (/** @type {number | undefined} */ variant) =>
    entries.map((entry) => (isShared(entry) ? entry : { ...entry, variant }));
  const labelOf = (/** @type {number | undefined} */ variant) => controller.variant(variant).label;

  /** @type {(control: string | { name: string }) => unknown} A switch hides the controls of the other variants. */
  const isOnShow = (control) =>
    isRow || locate(controller.variant(shown[0]), typeof control === "string" ? control : control.name);
  const names = (controller.view.controls ?? []).filter(isOnShow);
  const plots = entries.filter((entry) => shapeOf(entry) === "plot");
  // A formula's editor is as tall as many controls.
  const hasEditor = names
    .map(longForm)
    .some((/** @type {import("../state/labels.js").Control} */ { name, choices }) => {
      const place = locate(controller.variant(shown[0]), name);
      return place?.name === "kernel" && isFormula(place.owner.kernel) && !choices;
    });
  const isPinned = !hasEditor && names.length <= MOST_PINNED && plots.length > (isRow ? 0 : 1);
  const controls =
    names.length > 0
      ? keyed(
          controller.resets,
          html`<ks-controls class=${isPinned ? "pinned" : ""} .controller=${controller} .names=${names} .shown=${controller.switchedTo}></ks-controls>`,
        )
      : nothing;
  // After the controls, so that a warning never moves a slider under the pointer.
  const warnings = (entries.some(fits) ? (isRow ? shown : [shown[0]]) : []).map(
    (variant) =>
      html`<ks-warnings .controller=${controller} .variant=${variant} .lead=${isRow ? `${labelOf(variant)}: ` : ""}></ks-warnings>`,
  );

  if (isRow) {
    const own = entries.filter((entry) => !isShared(entry));
    const columns = shown.map(
      (variant) => html`<div role="group" aria-label=${labelOf(variant)}>
        <p class="label">${labelOf(variant)}</p>
        ${grid(
          controller,
          own.map((entry) => ({ ...entry, variant })),
        )}
      </div>`,
    );
    const row = html`<div class="variants" data-count=${shown.length}>${columns}</div>`;
    return html`<div class="stack">
      ${own.length > 0 ? row : nothing}${grid(controller, entries.filter(isShared))}${controls}
    </div>${warnings}`;
  }
  const all = entriesFor(shown[0]);
  const strips = all.filter((entry) => shapeOf(entry) === "strip");
  const pictures = all.filter((entry) => !strips.includes(entry));
  const isAlone = pictures.length === 1 && shapeOf(pictures[0]) === "plot" && !pictures[0].wide;
  const hasSide = isAlone && strips.length + names.length > 0;
  return html`${switches(controller)}
    <div class=${hasSide ? "stack beside" : "stack"}>
      ${grid(controller, pictures)}
      <div class="stack side">${controls}${grid(controller, strips)}</div>
    </div>${warnings}`;
}
