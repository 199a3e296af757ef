// What a search can do besides the usual: other kernels and models, other metrics, and a simpler winner.
import { html, nothing } from "lit";
import {
  definitionOf,
  gridsOf,
  ONE_STANDARD_ERROR,
  scorers,
  stepChoices,
  stepNames,
} from "../../../js/inspect/index.js";
import { modelOf } from "../../shared/steps.js";
import { addGrid } from "../../state/acts/grids.js";
import { changeSearch, shownTuning } from "../../state/acts/search.js";
import { canScore } from "../../state/carried-search.js";
import { choicesOf } from "../../state/grids.js";
import { choiceName } from "../../state/params.js";
import { modelsFor } from "../../state/presets.js";
import { actionMenu, select } from "../../ui/fields.js";
import { iconButton } from "../../ui/icons.js";
import { offeredMetrics } from "./fold-fields.js";

/** @import { SearchEditor } from "./editor.js" */

/** @type {[typeof ONE_STANDARD_ERROR | undefined, string][]} */
const RULES = [
  [undefined, "the best score"],
  [ONE_STANDARD_ERROR, "the simplest within 1 SE"],
];

/**
 * The kernels and models that no grid has yet.
 * @param {ReturnType<typeof shownTuning>} experiment
 * @returns {[{ kernel: string } | { type: string }, string][]}
 */
function rivalsOf(experiment) {
  const { steps, search, data } = experiment;
  const own = modelOf(experiment);
  const tried = gridsOf(search.grid).flatMap((grid) =>
    stepChoices(steps, grid)[steps.length - 1].flatMap(({ type, kernel }) =>
      [grid[`${stepNames(steps).at(-1)}__kernel`] ?? kernel].flat().map((one) => ({ type, kernel: one })),
    ),
  );
  const { kernel: param } = definitionOf(own).schema;
  const kernels = /** @type {string[]} */ ((param && choicesOf(param)) ?? []).filter(
    (kernel) => !tried.some((one) => one.type === own.type && one.kernel === kernel),
  );
  const models = modelsFor(data.task).filter(
    ({ type }) =>
      !tried.some((one) => one.type === type) &&
      [search.scoring, ...(search.alsoScoring ?? [])].every((name) =>
        canScore(name, { ...experiment, steps: [{ type }] }),
      ),
  );
  return /** @type {any} */ ([
    ...kernels.map((kernel) => [{ kernel }, `${choiceName(kernel)} kernel`]),
    ...models.map(({ type, title }) => [{ type }, title]),
  ]);
}

/** @param {SearchEditor} editor */
export function moreFields(editor) {
  const experiment = shownTuning(editor.controller);
  const { scoring, alsoScoring = [], refit } = experiment.search;
  const report = (/** @type {string[]} */ names) => editor.act(changeSearch, { alsoScoring: names });
  const metrics = offeredMetrics(editor).filter(([name]) => name !== scoring && !alsoScoring.includes(name));
  const rivals = rivalsOf(experiment);
  return html`<div class="options">
    ${rivals.length > 0 ? actionMenu("Also try", rivals, (rival) => editor.act(addGrid, rival)) : nothing}
    <span class="group">The winner is ${select("The winner", RULES, refit, (rule) => editor.act(changeSearch, { refit: rule }))}</span>
    ${metrics.length > 0 ? actionMenu("Also report", metrics, (name) => report([...alsoScoring, name])) : nothing}
    ${alsoScoring.map(
      (name) => html`<span class="group">${scorers[name].title}
        ${iconButton("close", `Stop reporting ${scorers[name].title}`, () => report(alsoScoring.filter((one) => one !== name)))}
      </span>`,
    )}
  </div>`;
}
