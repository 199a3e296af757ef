// What carries over when the data, the model or the search changes. Each function gives a patch for `Controller.update`.
import { definitionOf, taskOf, usualSplit } from "../../js/inspect/index.js";
import { withModelThreshold } from "../shared/steps.js";
import { carriedSearch } from "./carried-search.js";
import { withListsFor } from "./formulas.js";
import { changedVariant } from "./params.js";
import { featureCount, newStep, USUAL_MODELS, usualGamma, usualLength } from "./presets.js";
import { needsStandardTarget, targetScale, withoutUnits } from "./target-units.js";

/**
 * @import { Step, Task } from "../../js/inspect/index.js"
 * @import { Experiment, Patch } from "./controller.js"
 */

/** The settings in `view` that were chosen for one set of data, and go with it. */
const OF_THE_DATA = [
  "threshold",
  "epoch",
  "ranges",
  "features",
  "probe",
  "output",
  "sealed",
  "tool",
  "colours",
  "firstModel",
  "usualMetric",
  "unfolded",
];

/**
 * The steps, made to suit other data.
 * @param {Step[]} steps
 * @param {Record<string, any>} before
 * @param {Record<string, any>} after
 */
function stepsFor(steps, before, after) {
  let model = steps[steps.length - 1];
  if (after.target === false && taskOf(steps)) model = newStep("KernelPCA", after);
  else if (before.task !== after.task && taskOf(steps)) {
    const type = definitionOf(model).counterpart ?? USUAL_MODELS[/** @type {Task} */ (after.task)];
    model = newStep(type, after, withoutUnits(model));
  } else if (model.targetTransform || needsStandardTarget(model, after)) {
    // Another target may have other units, or values without a logarithm.
    const isSameTarget = ["table", "dataset", "target"].every((key) => before[key] === after[key]);
    const bare = targetScale(before) === 1 ? model : withoutUnits(model);
    if (!isSameTarget) model = { ...bare, targetTransform: "standardize" };
  }
  const rescaled = (/** @type {Step} */ step) => {
    if (usualGamma(after) === usualGamma(before)) return step;
    if (step.lengthScale) return { ...step, lengthScale: usualLength(after) };
    return typeof step.gamma === "number" ? { ...step, gamma: usualGamma(after) } : step;
  };
  const relisted = (/** @type {Step} */ step) =>
    featureCount(after) === featureCount(before) ? step : withListsFor(step, featureCount(after));
  const retasked = (/** @type {Step} */ step) => ({
    ...step,
    ...definitionOf(step).taskParams?.[after.task],
  });
  // A threshold was chosen on the scores of the data that are leaving.
  return withModelThreshold(
    [...steps.slice(0, -1), model].map(relisted).map(rescaled).map(retasked),
    undefined,
  );
}

/**
 * The patch that changes the data.
 * @param {Experiment} experiment
 * @param {Record<string, any>} data With its `task`.
 * @param {Record<string, any>} [split]
 * @param {Step[]} [ownSteps] In place of the experiment's own, made to suit.
 */
export function withData(experiment, data, split, ownSteps) {
  const before = experiment.data;
  const sameTask = before.task === data.task;
  const { testSize, validationSize, shuffle } = experiment.split;
  const splitCarries = sameTask && !before.table && shuffle && testSize < 1 && validationSize < 1;
  const view = Object.fromEntries(
    Object.entries(experiment.view).filter(([key]) => !OF_THE_DATA.includes(key)),
  );
  const rows = {
    data,
    split: split ?? (splitCarries ? { ...experiment.split, fresh: null } : usualSplit(data.task)),
  };
  /** @param {Experiment} whole */
  const modelFor = (whole, steps = stepsFor(whole.steps, before, data)) => ({
    steps,
    search: carriedSearch(whole.search, whole, { ...rows, steps }),
  });
  return {
    label: "",
    ...rows,
    ...modelFor(experiment, ownSteps),
    expect: {},
    variants: experiment.variants.flatMap(({ label, steps, search = null }) =>
      sameTask && steps ? { label, ...modelFor({ ...experiment, steps, search }) } : [],
    ),
    view,
  };
}

/**
 * The patch that changes the steps. A threshold belongs to the model that it was chosen for.
 * @param {Experiment} experiment
 * @param {Step[]} steps
 * @param {number | null} variant
 * @returns {Patch}
 */
export function withSteps(experiment, steps, variant) {
  const { variants } = experiment;
  /** @param {Experiment} whole */
  const searchFor = (whole) => carriedSearch(whole.search, whole, { ...whole, steps });
  if (variant !== null) {
    const search = searchFor({ ...experiment, ...variants[variant] });
    return { variants: variants.with(variant, changedVariant(variants[variant], { steps, search })) };
  }
  const sharing = variants.map((own) =>
    own.search && !own.steps ? { ...own, search: searchFor({ ...experiment, ...own }) } : own,
  );
  const { threshold, epoch, ...view } = experiment.view;
  return { steps, ...withSearch({ ...experiment, variants: sharing }, searchFor(experiment)), view };
}

/**
 * The sections that give the experiment's own model a search. A variant with steps of its own does not inherit it,
 * since the grid may name parameters that those lack.
 * @param {Experiment} experiment
 * @param {Experiment["search"]} search
 */
export const withSearch = (experiment, search) => ({
  search,
  variants: experiment.variants.map((own) => (own.steps ? { search: experiment.search, ...own } : own)),
});
