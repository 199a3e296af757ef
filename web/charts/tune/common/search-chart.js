// What the charts of a search share: its data, its words, and what a user can do with a candidate.

import { scorers } from "../../../../js/inspect/index.js";
import { paramsAt } from "../../../engine/tuning.js";
import { formatNumber, formatScore } from "../../../shared/format.js";
import { changeSearch } from "../../../state/acts/search.js";
import { FIT_KEYS } from "../../../state/controller.js";
import { attempt } from "../../../state/notices.js";
import { choiceName, locate } from "../../../state/params.js";

/**
 * @import { ChartElement } from "../../../drawing/chart-element.js"
 * @import { Found } from "../../../engine/tuning.js"
 */

export const SEARCH_KEYS = Object.freeze(/** @type {const} */ ([...FIT_KEYS, "search"]));

/** By `Standing`. */
export const STANDINGS = ["", "within one standard error", "tied", "best"];

/** @param {{ scoring: string }} data */
export const metricOf = ({ scoring }) => scorers[scoring].title;

/** @param {unknown} value */
export const valueName = (value) => (typeof value === "number" ? formatNumber(value) : choiceName(value));

/**
 * @param {number} mean
 * @param {number} std
 */
export const spreadOf = (mean, std) => `${formatScore(mean)} ± ${formatScore(std)}`;

/**
 * Such as "gamma 1, C 10".
 * @param {Pick<Found, "axes">} found
 * @param {Record<string, unknown>} params
 */
export const settingName = ({ axes }, params) =>
  axes.map(({ key, name }) => `${name} ${valueName(params[key])}`).join(", ");

/**
 * Every finished candidate, the best first.
 * @param {Found} found
 * @returns {import("../../../ui/table.js").Rows}
 */
export function candidateTable(found) {
  const { axes, order, ranks, means, stds, folds, standings, problems } = found;
  return {
    columns: [
      "Rank",
      ...axes.map(({ name }) => name),
      "Mean",
      "Standard deviation",
      ...folds.map((_, fold) => `Fold ${fold + 1}`),
      "Note",
    ],
    rows: Array.from(order, (i) => [
      ranks[i] || null,
      ...Object.values(paramsAt(found, i)),
      means[i],
      stds[i],
      ...folds.map((scores) => scores[i]),
      problems.get(i) ?? STANDINGS[standings[i]],
    ]),
  };
}

/** @param {Pick<ChartElement, "controller" | "options">} chart */
export const experimentOf = ({ controller, options }) => controller.tuning(options.variant);

/**
 * The search that a chart has drawn.
 * @param {Pick<ChartElement, "controller" | "options">} chart
 */
export const searchOf = (chart) =>
  /** @type {import("../../../../js/inspect/index.js").Search} */ (experimentOf(chart).search);

/**
 * The candidate that the model is set to, if any.
 * @param {ChartElement} chart
 * @param {Found} found
 */
export function candidateInUse(chart, { axes, places, order }) {
  const wanted = axes.map(({ key, values }) => {
    const place = locate(experimentOf(chart), key);
    const own = place?.owner[place.name];
    /** A range's 0.001 may differ from the typed one in its last bit. */
    const isOwn = (/** @type {any} */ value) =>
      value === own || Math.abs(value - own) < 1e-12 * Math.abs(own);
    return values ? values.findLastIndex(isOwn) : own;
  });
  return order.find((i) => wanted.every((place, a) => places[a][i] === place));
}

/**
 * Sets the model to a candidate.
 * @param {ChartElement} chart
 * @param {Found} found
 * @param {number} candidate
 */
export const adopt = ({ controller, options }, found, candidate) =>
  attempt(() => controller.setParams(paramsAt(found, candidate), { variant: options.variant ?? null }));

/**
 * Has the previews show a candidate or, with none, the model as it is set.
 * @param {ChartElement} chart
 * @param {number} [candidate]
 */
export function preview({ controller, options: { variant }, data }, candidate) {
  const params = candidate === undefined ? undefined : paramsAt(data, candidate);
  controller.dispatchEvent(new CustomEvent("preview", { detail: { variant, params } }));
}

/**
 * Changes the search that a chart shows.
 * @param {ChartElement} chart
 * @param {Record<string, unknown>} patch
 */
export const changeShownSearch = ({ controller, options }, patch) =>
  attempt(() => changeSearch(controller, patch, options.variant));

/**
 * The patch that changes a search's folds. Outer folds that were like them stay so.
 * @param {import("../../../../js/inspect/index.js").Search} search
 * @param {Record<string, unknown>} change
 */
export function withFolds({ cv, nested }, change) {
  const next = { ...cv, ...change };
  return { cv: next, nested: JSON.stringify(nested) === JSON.stringify(cv) ? next : nested };
}
