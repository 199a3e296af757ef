// Tune and Compare always have something to show, yet looking changes nothing. So the lab offers a search and some
// variants to an experiment that has none. They become part of it only when an act changes them.
import { normalizeExperiment, normalizeSearch, taskOf } from "../../js/inspect/index.js";
import { keyOf } from "../shared/keys.js";
import { modelOf, withModelThreshold } from "../shared/steps.js";
import { withSearch } from "./carried.js";
import { carriedGrid, hasManyClasses, scoringForClasses, USUAL_FOLDS } from "./carried-search.js";
import { Controller } from "./controller.js";
import { withTrueMark } from "./first-model.js";
import { usualGrid } from "./grids.js";
import { namedApart } from "./names.js";
import { rowCount, usualVariants } from "./presets.js";

/** @import { Experiment } from "./controller.js" */

/** With more rows than this, a search waits to be asked for. */
const MOST_ROWS_SEARCHED_UNASKED = 2000;

/**
 * Every chart asks again after each change.
 * @template T
 * @param {(experiment: Experiment) => T} make
 * @returns {(experiment: Experiment) => T}
 */
function onceEach(make) {
  const made = new WeakMap();
  return (experiment) => made.get(experiment) ?? made.set(experiment, make(experiment)).get(experiment);
}

const offeredSearch = onceEach((experiment) =>
  normalizeSearch({ grid: usualGrid(experiment), cv: USUAL_FOLDS }, experiment),
);

const offeredVariants = onceEach(
  (experiment) => normalizeExperiment({ ...experiment, variants: usualVariants(experiment) }).variants,
);

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => keyOf(a) === keyOf(b);

/**
 * The usual grid follows the data and the model, though the folds or the metric be a person's own. It also takes the
 * place of a grid of which the new model can use nothing.
 * @param {Experiment} before
 * @param {Experiment} after
 */
function withUsualGrid(before, after) {
  const [was, { search }] = [before.search, after];
  if (!was || !search || search.nIter !== null) return after;
  if (!isSame(search.grid, carriedGrid(was.grid, before.steps, after.steps))) return after;
  const isEmptied = isSame(search.grid, {}) && !isSame(was.grid, {});
  const grid = usualGrid(after);
  if (isSame(grid, search.grid) || !(isEmptied || isSame(was.grid, usualGrid(before)))) return after;
  return { ...after, ...withSearch(after, normalizeSearch({ ...search, grid }, after)) };
}

/**
 * @param {Experiment} before
 * @param {Experiment} after
 */
function withSuitedMetrics(before, after) {
  if (isSame(before.data, after.data)) return after;
  /** @type {<Owner extends Partial<Experiment>>(owner: Owner) => Owner} */
  const suited = (owner) => {
    const { search, data = after.data } = owner;
    if (!search) return owner;
    const [scoring, ...others] = new Set(
      [search.scoring, ...(search.alsoScoring ?? [])].map((name) =>
        scoringForClasses(name, before.data, data),
      ),
    );
    const { alsoScoring: _former, ...rest } = search;
    return { ...owner, search: { ...rest, scoring, ...(others.length > 0 && { alsoScoring: others }) } };
  };
  return { ...suited(after), variants: after.variants.map(suited) };
}

/**
 * A threshold is for two classes, so it goes when the data gain a third.
 * @param {Experiment} before
 * @param {Experiment} after
 */
function withSuitedThresholds(before, after) {
  if (isSame(before.data, after.data)) return after;
  /** @type {<Owner extends Partial<Experiment>>(owner: Owner) => Owner} */
  const suited = (owner) => {
    const { steps, data = after.data } = owner;
    const isUnsuited = steps && "threshold" in modelOf({ steps }) && hasManyClasses(data);
    return isUnsuited ? { ...owner, steps: withModelThreshold(steps, undefined) } : owner;
  };
  return { ...suited(after), variants: after.variants.map(suited) };
}

/**
 * @param {Experiment} before
 * @param {Experiment} after
 */
function withOwnNames(before, after) {
  const [was, now] = [before, after].map(({ variants }) => variants.map(({ label }) => label));
  return isSame(was, now) ? after : { ...after, variants: namedApart(after.variants, after) };
}

export class LabController extends Controller {
  /** @type {Set<string>} The large data whose search has been asked for. */
  #started = new Set();

  get searchAwaitsStart() {
    const { data } = this.experiment;
    return rowCount(data) > MOST_ROWS_SEARCHED_UNASKED && !this.#started.has(keyOf(data));
  }

  startSearch() {
    this.#started.add(keyOf(this.experiment.data));
    this.resumeAll();
  }

  /** @protected @param {Experiment} experiment */
  variantsOf(experiment) {
    return namedApart(
      experiment.variants.length > 0 || !taskOf(experiment.steps)
        ? experiment.variants
        : offeredVariants(experiment),
      experiment,
    );
  }

  /** @protected @param {Experiment} experiment */
  searchOf(experiment) {
    return taskOf(experiment.steps) ? (experiment.search ?? offeredSearch(experiment)) : null;
  }

  /**
   * @protected
   * @param {Experiment} before
   * @param {Experiment} after
   */
  followed(before, after) {
    return [withUsualGrid, withSuitedMetrics, withSuitedThresholds, withOwnNames, withTrueMark].reduce(
      (next, follow) => follow(before, next),
      after,
    );
  }
}
