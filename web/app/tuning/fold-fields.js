// The fields for how a search scores its candidates: its folds and its metric.
import { html, nothing } from "lit";
import { LIMITS, scorers } from "../../../js/inspect/index.js";
import { changeFolds, changeSearch, scoreOnValidationRows, shownTuning } from "../../state/acts/search.js";
import { canScore, USUAL_FOLDS } from "../../state/carried-search.js";
import { checkbox, select } from "../../ui/fields.js";
import { whole } from "./entry-fields.js";

/** @import { SearchEditor } from "./editor.js" */

/** @param {SearchEditor} editor */
export function foldFields(editor) {
  const { data, search } = shownTuning(editor.controller);
  const { type, nSplits, shuffle } = search.cv;
  if (type === "validation") {
    return html`<span class="group">
      Scored on the validation rows
      <button @click=${() => editor.act(changeSearch, { cv: USUAL_FOLDS })}>Use folds</button>
    </span>`;
  }
  const change = (/** @type {Record<string, unknown>} */ patch) => editor.act(changeFolds, patch);
  const stratify = (/** @type {boolean} */ on) => change({ type: on ? "StratifiedKFold" : "KFold" });
  return html`<span class="group">
    ${editor.field("Number of folds", nSplits, whole(2, LIMITS.folds), (count) => change({ nSplits: count }))}
    ${"group" in data ? "folds of whole groups" : "folds"}
    ${data.task === "classification" ? checkbox("stratified", type.startsWith("Stratified"), stratify) : nothing}
    ${checkbox("shuffled", shuffle, (on) => change({ shuffle: on }))}
    ${"validation" in data ? html`<button @click=${() => editor.act(scoreOnValidationRows)}>Use the validation file</button>` : nothing}
  </span>`;
}

/** @param {SearchEditor} editor */
export function metricMenu(editor) {
  const experiment = shownTuning(editor.controller);
  const { scoring } = experiment.search;
  const metrics = Object.entries(scorers).flatMap(([name, { title, forManyClasses }]) => {
    const suitsClasses = editor.classCount > 2 ? !forManyClasses : !/_(macro|weighted|micro|ovr)/.test(name);
    const isOffered = name === scoring || (suitsClasses && canScore(name, experiment));
    return isOffered ? [/** @type {const} */ ([name, title])] : [];
  });
  return select("Metric to maximise", metrics, scoring, (name) =>
    editor.act(changeSearch, { scoring: name }),
  );
}
