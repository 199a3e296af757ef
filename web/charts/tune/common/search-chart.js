// What the charts of a search share: its data, its words, and what a user can do with a candidate.

import { scorers, valueAt } from "../../../../js/inspect/index.js";
import { isOutdated } from "../../../engine/scheduler.js";
import { paramsAt } from "../../../engine/tuning.js";
import { formatScore } from "../../../shared/format.js";
import { keyOf } from "../../../shared/keys.js";
import { isClose } from "../../../shared/numbers.js";
import { sentenceFor } from "../../../state/advice/index.js";
import { FIT_KEYS } from "../../../state/controller.js";
import { valueName } from "../../../state/labels.js";
import { attempt } from "../../../state/notices.js";
import { locate } from "../../../state/params.js";

/**
 * @import { ChartElement } from "../../../drawing/chart-element.js"
 * @import { Found } from "../../../engine/tuning.js"
 */

export const SEARCH_KEYS = Object.freeze(/** @type {const} */ ([...FIT_KEYS, "search"]));

/** By `Standing`. */
export const STANDINGS = ["", "within one standard error", "tied", "best"];

/** @param {{ scoring: string }} data */
export const metricOf = ({ scoring }) => scorers[scoring].title;

/**
 * One score has no spread, and "± 0.000" would claim that it is certain.
 * @param {number} mean
 * @param {number} std
 * @param {number} foldCount
 */
export const spreadOf = (mean, std, foldCount) =>
  foldCount > 1 ? `${formatScore(mean)} ± ${formatScore(std)}` : formatScore(mean);

/**
 * Such as "gamma 1, C 10".
 * @param {Pick<Found, "axes">} found
 * @param {Record<string, unknown>} params
 */
export const settingName = ({ axes }, params) =>
  axes.map(({ key, name }) => `${name} ${valueName(params[key])}`).join(", ");

/**
 * What is to be said of a candidate besides its score: why it has none, why it is doubtful, how near it is to the best.
 * @param {ChartElement} chart
 * @param {Found} found
 * @param {number} candidate
 */
export function noteOn({ controller, whose }, { failures, doubts, standings }, candidate) {
  const [failure, doubt] = [failures.get(candidate), doubts.get(candidate)];
  if (failure) return sentenceFor(failure, controller, whose);
  return [doubt && `doubtful: it ${doubt}`, STANDINGS[standings[candidate]]].filter(Boolean).join("; ");
}

/**
 * Every finished candidate, the best first.
 * @param {ChartElement} chart
 * @param {Found} found
 * @returns {import("../../../ui/table.js").Rows}
 */
export function candidateTable(chart, found) {
  const { axes, order, ranks, means, stds, folds } = found;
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
      noteOn(chart, found, i),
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
 * The model's own values of the searched parameters.
 * @param {Pick<ChartElement, "controller" | "options">} chart
 * @param {Pick<Found, "axes">} found
 * @returns {Record<string, any>}
 */
export function paramsInUse(chart, { axes }) {
  const experiment = chart.controller.variant(chart.options.variant);
  const entries = axes.map(({ key }) => {
    const place = locate(experiment, key);
    return [key, place && valueAt(place.owner, place.name)];
  });
  return Object.fromEntries(entries);
}

/**
 * The candidate that the model is set to, if any.
 * @param {ChartElement} chart
 * @param {Found} found
 */
export function candidateInUse(chart, found) {
  const { axes, places, order } = found;
  const params = paramsInUse(chart, found);
  const wanted = axes.map(({ key, values }) => {
    const own = params[key];
    const isOwn = (/** @type {unknown} */ value) =>
      typeof value === "number" && typeof own === "number"
        ? isClose(value, own)
        : keyOf(value) === keyOf(own);
    return values ? values.findLastIndex(isOwn) : own;
  });
  return order.find((i) => wanted.every((place, a) => places[a][i] === place));
}

/**
 * Sets the model to a candidate, unless it is one of a search that has been replaced.
 * @param {ChartElement} chart
 * @param {Found} found
 * @param {number} candidate
 */
export function adopt({ controller, options, answer }, found, candidate) {
  if (!answer || isOutdated(answer)) return;
  attempt(() => controller.setParams(paramsAt(found, candidate), { variant: options.variant ?? null }));
}

/**
 * Has the previews show a candidate or, with none, the model as it is set.
 * @param {ChartElement} chart
 * @param {number} [candidate]
 */
export function preview({ controller, options: { variant }, data }, candidate) {
  const params = candidate === undefined ? undefined : paramsAt(data, candidate);
  controller.dispatchEvent(new CustomEvent("preview", { detail: { variant, params } }));
}
