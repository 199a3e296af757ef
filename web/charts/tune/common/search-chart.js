// What the charts of a search share: its data, its words, and what a user can do with a candidate.

import { html, nothing } from "lit";
import { counted, scorers, valueAt } from "../../../../js/inspect/index.js";
import { isOutdated } from "../../../engine/scheduler.js";
import { paramsAt } from "../../../engine/tuning.js";
import { formatScore } from "../../../shared/format.js";
import { keyOf } from "../../../shared/keys.js";
import { isClose } from "../../../shared/numbers.js";
import { useSetting } from "../../../state/acts/grids.js";
import { reshuffleFolds } from "../../../state/acts/search.js";
import { sentenceFor } from "../../../state/advice/index.js";
import { FIT_KEYS } from "../../../state/controller.js";
import { isDrawnAtRandom } from "../../../state/fold-kinds.js";
import { valueName } from "../../../state/labels.js";
import { attempt } from "../../../state/notices.js";
import { icon } from "../../../ui/icons.js";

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
 * What is to be said of a candidate besides its score: why it has none, why it is doubtful, how near it is to the best.
 * @param {ChartElement} chart
 * @param {Found} found
 * @param {number} candidate
 */
export function noteOn(
  { controller, whose },
  { failures, doubts, standings, rounds, reached, verdict },
  candidate,
) {
  const [failure, doubt] = [failures.get(candidate), doubts.get(candidate)];
  if (failure) return sentenceFor(failure, controller, whose);
  const isSimplest = candidate === verdict?.chosen && candidate !== verdict.best;
  const round = rounds && reached[candidate] < rounds.length - 1 && rounds[reached[candidate]];
  return [
    doubt && `doubtful: it ${doubt}`,
    isSimplest ? "the simplest within one standard error" : STANDINGS[standings[candidate]],
    round && `on ${counted(round.rows, "row")} only`,
  ]
    .filter(Boolean)
    .join("; ");
}

/**
 * A candidate's value on each axis; undefined where its grid has none.
 * @param {Found} found
 * @param {number} candidate
 * @returns {any[]}
 */
export const valuesAt = ({ axes, places }, candidate) =>
  axes.map(({ values }, a) =>
    Number.isNaN(places[a][candidate])
      ? undefined
      : values
        ? values[places[a][candidate]]
        : places[a][candidate],
  );

/**
 * Every finished candidate, the best first.
 * @param {ChartElement} chart
 * @param {Found} found
 * @returns {import("../../../ui/table.js").Rows}
 */
export function candidateTable(chart, found) {
  const { axes, order, ranks, means, stds, folds, others } = found;
  return {
    columns: [
      "Rank",
      ...axes.map(({ name }) => name),
      "Mean",
      "Standard deviation",
      ...others.map(({ name }) => name),
      ...folds.map((_, fold) => `Fold ${fold + 1}`),
      "Note",
    ],
    rows: Array.from(order, (i) => [
      ranks[i] || null,
      ...valuesAt(found, i).map((value) => (value?.type ? valueName(value) : (value ?? null))),
      means[i],
      stds[i],
      ...others.map((other) => other.means[i]),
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
  const { steps } = chart.controller.variant(chart.options.variant);
  return Object.fromEntries(
    axes.map(({ key, index, param }) => [key, param ? valueAt(steps[index], param) : steps[index]]),
  );
}

/**
 * The candidate that the model is set to, if any.
 * @param {ChartElement} chart
 * @param {Found} found
 */
export function candidateInUse(chart, found) {
  const { axes, places, order } = found;
  const params = paramsInUse(chart, found);
  const wanted = axes.map(({ key, values, index, param }) => {
    const own = params[key];
    // The parameters that are searched have axes of their own.
    const searched = Object.fromEntries(
      axes.filter((one) => one.index === index).map((one) => [one.param, null]),
    );
    const isOwn = (/** @type {any} */ value) => {
      if (!param) return keyOf({ ...value, ...searched }) === keyOf({ ...own, ...searched });
      return typeof value === "number" && typeof own === "number"
        ? isClose(value, own)
        : keyOf(value) === keyOf(own);
    };
    return values ? values.findLastIndex(isOwn) : own;
  });
  return order.find((i) => wanted.every((place, a) => places[a][i] === place || Number.isNaN(places[a][i])));
}

/**
 * Sets the model to a candidate, unless it is one of a search that has been replaced.
 * @param {ChartElement} chart
 * @param {Found} found
 * @param {number} candidate
 */
export function adopt({ controller, options, answer }, found, candidate) {
  if (!answer || isOutdated(answer)) return;
  attempt(() => useSetting(controller, paramsAt(found, candidate), options.variant));
}

/** @param {ChartElement} chart */
export function reshuffleButton(chart) {
  const { controller, options } = chart;
  if (options.reshuffle === false || !isDrawnAtRandom(searchOf(chart)?.cv)) return nothing;
  const reshuffle = () => attempt(() => reshuffleFolds(controller, options.variant));
  return html`<button @click=${reshuffle}>${icon("reset")}Reshuffle folds</button>`;
}
