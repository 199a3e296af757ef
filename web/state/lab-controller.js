// Tune and Compare always have something to show, yet looking changes nothing. So the lab offers a search and some
// variants to an experiment that has none. They become part of it only when an act changes them.
import { normalizeExperiment, normalizeSearch } from "../../js/inspect/index.js";
import { Controller } from "./controller.js";
import { usualGrid } from "./grids.js";
import { usualVariants, withSearch } from "./presets.js";

/** @import { Experiment } from "./controller.js" */

const USUAL_FOLDS = { nSplits: 5, shuffle: true };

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
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class LabController extends Controller {
  /** @protected @param {Experiment} experiment */
  variantsOf(experiment) {
    return experiment.variants.length > 0 ? experiment.variants : offeredVariants(experiment);
  }

  /** @protected @param {Experiment} experiment */
  searchOf(experiment) {
    return experiment.search ?? offeredSearch(experiment);
  }

  /**
   * The usual grid follows the data and the kernel, though the folds or the metric be a person's own.
   * @protected
   * @param {Experiment} before
   * @param {Experiment} after
   */
  followed(before, after) {
    const { search } = after;
    if (!search || !isSame(search.grid, before.search?.grid)) return after;
    const [was, grid] = [before, after].map(usualGrid);
    if (isSame(was, grid) || !isSame(search.grid, was) || search.nIter !== null) return after;
    return { ...after, ...withSearch(after, { ...search, grid }) };
  }
}
