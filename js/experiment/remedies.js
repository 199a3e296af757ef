// What a warning's or an error's remedies mean for an experiment: which are left to try, and what each changes.

import { warning } from "../core/errors.js";
import { applies } from "../core/schema.js";
import { changedFolds } from "./format/folds.js";
import { valuesOf } from "./format/grid.js";
import { withGrid } from "./format/search.js";
import { keyAt, rewriteGrids, searchedOf } from "./format/searched.js";
import { definitionOf, leakingCount, schemaOf, stepNames, tagsOf, withParams } from "./format/steps.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Remedy } from "../core/remedies.js"
 * @import { Single } from "./format/index.js"
 * @typedef {Pick<Single, "data" | "split" | "steps" | "search">} Inputs
 * @typedef {Partial<Inputs> | null} Change The sections that replace the experiment's own.
 */

/**
 * @param {Inputs} experiment
 * @param {string} name
 * @param {unknown} value
 * @returns {Change}
 */
function withParam({ steps, search }, name, value) {
  const index = steps.findLastIndex((step) => {
    const param = definitionOf(step).schema[name];
    return param && applies(param, step);
  });
  if (index < 0 || !definitionOf(steps[index]).schema[name].accepts(value)) return null;
  // The search would overrule it.
  const isSearched = searchedOf({ steps, search }).some(
    (one) => one.index === index && (one.name === name || one.isReplaced),
  );
  if (isSearched || steps[index][name] === value) return null;
  return { steps: steps.with(index, { ...steps[index], [name]: value }) };
}

/**
 * @param {Inputs} experiment
 * @param {string} key
 * @param {string} [renamed]
 * @returns {Change}
 */
function withoutGridKey({ steps, search }, key, renamed) {
  const keys = searchedOf({ steps, search }).map((one) => one.key);
  if (!search || !keys.includes(key) || (renamed && keys.includes(renamed))) return null;
  const grid = rewriteGrids(search.grid, steps, (one) =>
    one.key !== key ? [[one.key, one.entry]] : renamed ? [[renamed, one.entry]] : [],
  );
  return { search: withGrid(search, grid) };
}

/**
 * A search that tries one more value, or that draws from around it: a range that only reached it would seldom try it.
 * @param {Inputs} experiment
 * @param {string} key
 * @param {any} value
 * @returns {Change}
 */
function withGridValue({ steps, search }, key, value) {
  if (!search) return null;
  let isWider = false;
  const grid = rewriteGrids(search.grid, steps, ({ key: written, fullKey, entry, param }) => {
    const values = valuesOf(entry, param);
    if ((written !== key && fullKey !== key) || values?.includes(value)) return [[written, entry]];
    isWider = true;
    const wider = values
      ? values.toSpliced(values.findLastIndex((known) => !(Number(known) > value)) + 1, 0, value)
      : { loguniform: [value / 10, value * 10] };
    return [[written, wider]];
  });
  return isWider ? { search: { ...search, grid } } : null;
}

/**
 * @param {Inputs["data"]} data
 * @param {string} feature
 * @returns {Inputs["data"]}
 */
const withoutFeature = (data, feature) =>
  data.features?.includes(feature)
    ? { ...data, features: data.features.filter((/** @type {unknown} */ name) => name !== feature) }
    : { ...data, exclude: [...(data.exclude ?? []), feature] };

/**
 * Gives each class the same weight, in the fit and in a search's score.
 * @param {Inputs} experiment
 * @param {string} [type] Another model, which keeps the kernel and as much of the grid as it has parameters for.
 * @returns {Change}
 */
function withBalancedClasses({ steps, search }, type) {
  const model = steps[steps.length - 1];
  const { schema } = definitionOf({ type: type ?? model.type });
  const kept = Object.entries(model).filter(([name, value]) => schema[name]?.accepts(value));
  const changed = steps.with(-1, {
    ...Object.fromEntries(kept),
    type: type ?? model.type,
    classWeight: "balanced",
  });
  if (!search) return { steps: changed };
  const names = stepNames(changed);
  const grid = rewriteGrids(search.grid, steps, ({ index, name, entry }) => {
    const isLost =
      index === steps.length - 1 && (name === "classWeight" || !(name in schemaOf(changed[index])));
    return isLost ? [] : [[keyAt(names[index], name), entry]];
  });
  return { steps: changed, search: { ...withGrid(search, grid), scoring: "balanced_accuracy" } };
}

/**
 * Other steps, with as much of the search's grid as belongs to those that stay.
 * @param {Inputs} experiment
 * @param {Inputs["steps"]} changed
 * @returns {Change}
 */
function withSteps({ steps, search }, changed) {
  if (!search) return { steps: changed };
  const names = stepNames(changed);
  const grid = rewriteGrids(search.grid, steps, ({ index, name, entry }) => {
    const place = changed.indexOf(steps[index]);
    return place < 0 ? [] : [[keyAt(names[place], name), entry]];
  });
  return { steps: changed, search: withGrid(search, grid) };
}

/**
 * @param {Inputs} experiment
 * @param {Partial<NonNullable<Single["search"]>["cv"]>} changes
 * @returns {Change}
 */
function withFolds({ search }, changes) {
  const nested = search?.nested ? changedFolds(search.nested, changes) : null;
  return search && { search: { ...search, cv: changedFolds(search.cv, changes), nested } };
}

/**
 * The experiment's change, where a remedy is one change.
 * @param {Inputs} experiment Normalised. Normalise it again after the change.
 * @param {Remedy} remedy
 * @returns {Change} Null if the remedy leaves a choice to make, or has been followed already.
 */
export function changeFor(experiment, remedy) {
  if (isFollowed(experiment, remedy)) return null;
  const { data, split, steps, search } = experiment;
  const { targetTransform } = steps[steps.length - 1];
  switch (remedy.action) {
    case "raise":
    case "lower":
    case "set":
      return remedy.to === undefined ? null : withParam(experiment, remedy.param, remedy.to);
    case "scale-features": {
      const at = Number(tagsOf(steps[0]).imputes ?? 0);
      return { steps: steps.toSpliced(at, 0, { type: "StandardScaler" }) };
    }
    case "scale-target":
    case "no-logarithm":
      return { steps: steps.with(-1, { ...steps[steps.length - 1], targetTransform: "standardize" }) };
    case "scale-features-and-target": {
      const scaled = { ...experiment, ...changeFor(experiment, { action: "scale-features" }) };
      return changeFor(scaled, { action: "scale-target" });
    }
    case "remove-threshold": {
      const { threshold: _, ...model } = steps[steps.length - 1];
      return { steps: steps.with(-1, model) };
    }
    case "use-model":
      return withSteps(
        experiment,
        steps.with(-1, { type: remedy.type, ...(targetTransform && { targetTransform }), ...remedy.params }),
      );
    case "remove-step":
      return withSteps(
        experiment,
        steps.filter(({ type }) => type !== remedy.type),
      );
    case "use-setting":
      return { steps: withParams(steps, remedy.params) };
    case "fit-on-training-rows":
      return { steps: steps.map((step) => (step.fitOn ? { ...step, fitOn: "training-rows" } : step)) };
    case "stratify":
      return { split: { ...split, stratify: remedy.to, shuffle: split.shuffle || remedy.to } };
    case "reseed-fresh":
      return { split: { ...split, fresh: { randomState: (data.randomState + 1) % 2 ** 32 } } };
    case "use-scoring":
      return search && { search: { ...search, scoring: remedy.to } };
    case "fewer-folds":
      return remedy.to === undefined ? null : withFolds(experiment, { nSplits: remedy.to });
    case "shuffle-folds":
      return withFolds(experiment, { shuffle: true });
    case "shuffle-split":
      return { split: { ...split, shuffle: true } };
    case "keep-order": {
      const { rows, ...sizes } = split;
      return { split: { ...sizes, shuffle: false, stratify: false } };
    }
    case "leave-out-feature":
      return { data: withoutFeature(data, remedy.feature) };
    case "balance-classes":
      return withBalancedClasses(experiment, remedy.type);
    case "add-to-grid":
      return withGridValue(experiment, remedy.key, remedy.value);
    case "remove-from-grid":
      return withoutGridKey(experiment, remedy.key);
    case "rename-in-grid":
      return withoutGridKey(experiment, remedy.key, remedy.to);
    default:
      return null;
  }
}

/**
 * @param {Inputs} experiment
 * @param {Remedy} remedy
 */
function isFollowed({ split, steps, search }, remedy) {
  switch (remedy.action) {
    case "scale-features":
      return steps.some((step) => tagsOf(step).scales);
    case "scale-target":
      return steps[steps.length - 1].targetTransform !== undefined;
    case "fit-on-training-rows":
      return leakingCount(steps) === 0;
    case "stratify":
      return split.stratify === remedy.to;
    case "shuffle-folds":
      return Boolean(search) && search?.cv.shuffle !== false && search?.nested?.shuffle !== false;
    case "fewer-folds":
      return search?.cv.nSplits === 2 && (search.nested?.nSplits ?? 2) === 2;
    default:
      return false;
  }
}

/**
 * A warning or an error, without the remedies that the experiment follows already.
 * @param {Warning} report
 * @param {Inputs} experiment
 * @returns {Warning}
 */
export function suitedTo(report, experiment) {
  const { code, problem, values, remedies = [] } = report;
  const left = remedies.filter((remedy) => !isFollowed(experiment, remedy));
  return problem === undefined || left.length === remedies.length
    ? report
    : warning(code, problem, { values, remedies: left });
}
