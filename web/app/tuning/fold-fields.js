// The fields for how a search scores its candidates: its folds and its metric.
import { html, nothing } from "lit";
import { foldsSchema, LIMITS, scorers } from "../../../js/inspect/index.js";
import {
  changeFolds,
  changeSearch,
  chooseFolds,
  scoreOnValidationRows,
  shownTuning,
} from "../../state/acts/search.js";
import { canScore, suitsFolds, USUAL_FOLDS } from "../../state/carried-search.js";
import { FOLD_KINDS, kindOf, splitterFor } from "../../state/fold-kinds.js";
import { checkbox, select } from "../../ui/fields.js";
import { whole } from "./entry-fields.js";

/** @import { SearchEditor } from "./editor.js" */

const MOST_GAP = 1_000_000;
const TEST_SIZE = foldsSchema("ShuffleSplit").testSize;

/** @param {SearchEditor} editor */
export function foldFields(editor) {
  const { data, search } = shownTuning(editor.controller);
  const { type, nSplits, nRepeats, testSize, trainSize, gap, shuffle } = search.cv;
  if (type === "validation") {
    return html`<span class="group">
      Scored on the validation rows
      <button @click=${() => editor.act(changeSearch, { cv: USUAL_FOLDS })}>Use folds</button>
    </span>`;
  }
  const change = (/** @type {Record<string, unknown>} */ patch) => editor.act(changeFolds, patch);
  const hasGroups = "group" in data;
  const kind = kindOf(search.cv);
  const kinds = FOLD_KINDS.flatMap((one) => {
    const title = hasGroups ? one.ofGroups : one.title;
    return title ? [/** @type {const} */ ([one, title])] : [];
  });
  const typeFor = (/** @type {boolean} */ stratify) => splitterFor(kind, { stratify, hasGroups });
  const canStratify = data.task === "classification" && typeFor(true) !== typeFor(false);
  /** @type {(name: "nSplits" | "nRepeats" | "gap", label: string, least: number, most?: number) => unknown} */
  const count = (name, label, least, most = LIMITS.folds) =>
    editor.field(label, search.cv[name], whole(least, most), (value) => change({ [name]: value }));
  const isRandom = kind.type === "ShuffleSplit";
  const share = () =>
    editor.field("Share to test", testSize ?? (hasGroups ? 0.2 : 0.1), TEST_SIZE, (size) =>
      change({ testSize: size }),
    );
  return html`<span class="group">
    ${nSplits === undefined ? nothing : count("nSplits", "Number of folds", isRandom ? 1 : 2)}
    ${select("Kind of folds", kinds, kind, (other) => editor.act(chooseFolds, other))}
    ${nRepeats === undefined ? nothing : html`× ${count("nRepeats", "Number of repeats", 1)}`}
    ${isRandom && trainSize === null ? html`testing ${share()}` : nothing}
    ${gap === undefined ? nothing : html`gap ${count("gap", "Rows in the gap", 0, MOST_GAP)}`}
    ${canStratify ? checkbox("stratified", type.includes("Stratified"), (on) => change({ type: typeFor(on) })) : nothing}
    ${shuffle === undefined ? nothing : checkbox("shuffled", shuffle, (on) => change({ shuffle: on }))}
    ${"validation" in data ? html`<button @click=${() => editor.act(scoreOnValidationRows)}>Use the validation file</button>` : nothing}
  </span>`;
}

/** @param {SearchEditor} editor */
export function offeredMetrics(editor) {
  const experiment = shownTuning(editor.controller);
  const { scoring } = experiment.search;
  return Object.entries(scorers).flatMap(([name, { title, forManyClasses }]) => {
    const suitsClasses = editor.classCount > 2 ? !forManyClasses : !/_(macro|weighted|micro|ovr)/.test(name);
    const isOffered =
      name === scoring ||
      (suitsClasses && canScore(name, experiment) && suitsFolds(name, experiment.search, experiment));
    return isOffered ? [/** @type {const} */ ([name, title])] : [];
  });
}

/** @param {SearchEditor} editor */
export function metricMenu(editor) {
  const { scoring } = shownTuning(editor.controller).search;
  return select("Metric to maximise", offeredMetrics(editor), scoring, (name) =>
    editor.act(changeSearch, { scoring: name }),
  );
}
