// Tune's acts and rules for the walk.

import assert from "node:assert/strict";
import fc from "fast-check";
import {
  gridsOf,
  KernelscopeError,
  loadDataSync,
  methodOf,
  scorers,
  taskOf,
} from "../../../js/inspect/index.js";
import { gridAxesOf } from "../../../web/engine/tuning.js";
import { addGrid, removeGrid, useSetting } from "../../../web/state/acts/grids.js";
import { SCALER, setScaling } from "../../../web/state/acts/model.js";
import {
  changeFolds,
  changeSearch,
  chooseFolds,
  extendRange,
  scoreOnValidationRows,
  setMethod,
  setValues,
} from "../../../web/state/acts/search.js";
import { canScore } from "../../../web/state/carried-search.js";
import { FOLD_KINDS } from "../../../web/state/fold-kinds.js";

const nothing = fc.constant(null);

function hasManyClasses({ data }) {
  try {
    return loadDataSync(data).classes?.length > 2;
  } catch (error) {
    // Such as a canvas with nothing on it yet.
    if (error instanceof KernelscopeError) return false;
    throw error;
  }
}

/** By controller, the identity of the experiment whose search was cancelled. */
const cancelled = new WeakMap();

/** Opens Tune and leaves it again, too soon for any work to be sent. */
async function glanceAtSearch(controller, meanwhile) {
  const search = controller.watch(
    { compute: "search", needs: ["data", "split", "steps", "search"], slow: true },
    () => {},
  );
  await Promise.resolve();
  meanwhile?.();
  search.stop();
  return search;
}

/** Acts of Tune and Compare, which a model without labels does not offer. */
export const withLabels = (acts) =>
  Object.fromEntries(
    Object.entries(acts).map(([name, [arbitrary, act]]) => [
      name,
      [arbitrary, (tab, value) => taskOf(tab.controller.experiment.steps) !== null && act(tab, value)],
    ]),
  );

const SEARCH_EDITS = {
  setFolds: [
    fc.integer({ min: 2, max: 4 }),
    ({ controller }, nSplits) =>
      controller.tuning().search.cv.type === "validation"
        ? changeSearch(controller, { cv: { nSplits } })
        : changeFolds(controller, { nSplits }),
  ],
  chooseFolds: [fc.constantFrom(...FOLD_KINDS), ({ controller }, kind) => chooseFolds(controller, kind)],
  scoreOnValidationRows: [
    nothing,
    ({ controller }) => controller.experiment.split.validationSize > 0 && scoreOnValidationRows(controller),
  ],
  setMethod: [
    fc.constantFrom("grid", "random", "halving", "bayes"),
    ({ controller }, method) => setMethod(controller, method),
  ],
  preferSimplest: [nothing, ({ controller }) => changeSearch(controller, { refit: "one-standard-error" })],
  tryOtherMethod: [
    nothing,
    ({ controller }) => {
      const { search } = controller.tuning();
      const own = methodOf(search);
      for (const method of [own === "grid" ? "random" : "grid", own])
        setMethod(controller, method, search.nIter !== null);
    },
  ],
  tryAnotherModel: [
    fc.boolean(),
    ({ controller }, usesIt) => {
      const type = controller.experiment.data.task === "classification" ? "LogisticRegression" : "Ridge";
      addGrid(controller, { type });
      const axes = gridAxesOf(controller.tuning()).at(-1);
      const setting = axes.map(({ key, values, range }) => [key, (values ?? range)[0]]);
      if (usesIt) useSetting(controller, Object.fromEntries(setting));
    },
  ],
  removeGrid: [
    nothing,
    ({ controller }) =>
      gridsOf(controller.tuning().search.grid).length > 1
        ? removeGrid(controller, 0)
        : changeSearch(controller, {}),
  ],
  setRangeAndExtend: [
    fc.integer({ min: 3, max: 6 }),
    ({ controller }, count) => {
      setMethod(controller, "grid");
      const key = gridAxesOf(controller.tuning())[0].find(({ range }) => range)?.key;
      if (!key) return;
      setValues(controller, key, { linspace: [0.25, 0.75, count] });
      extendRange(controller, { key, end: count % 2 });
    },
  ],
  setMetric: [
    fc.constantFrom("f1", "roc_auc", "neg_log_loss", "neg_mean_absolute_error"),
    ({ controller }, name) => {
      const { experiment } = controller;
      const scoring = (hasManyClasses(experiment) && scorers[name].forManyClasses) || name;
      changeSearch(controller, canScore(scoring, experiment) ? { scoring } : {});
    },
  ],
};

export const TUNE_EDITS = {
  ...withLabels(SEARCH_EDITS),
  toggleScaling: [
    nothing,
    ({ controller }) => setScaling(controller, controller.experiment.steps[0].type !== SCALER),
  ],
};

export const TUNE_LOOKS = withLabels({
  cancelSearch: [
    nothing,
    async ({ controller }) => {
      await glanceAtSearch(controller, () => controller.cancel());
      cancelled.set(controller, controller.identity);
      // One step, such as a deletion that is undone, can leave the experiment and open it again.
      controller.addEventListener("change", () => {
        if (cancelled.get(controller) !== controller.identity) cancelled.delete(controller);
      });
    },
  ],
});

export const TUNE_RULES = {
  "1: a search keeps all that still has a meaning"({ name, before, after }) {
    const [was, now] = [before, after].map(({ experiment }) => experiment.search);
    if (!was) return;
    if (!taskOf(after.experiment.steps)) return assert.equal(now, null);
    if (name === "toggleScaling" || name === "tryOtherMethod") assert.deepEqual(now, was);
    if (["chooseModel", "chooseData", "dropColumn", "importTable"].includes(name))
      assert.deepEqual([now.cv.nSplits, now.cv.shuffle], [was.cv.nSplits, was.cv.shuffle]);
  },

  async "1: a cancelled search starts again only when it is edited"({ name, result, tab: { controller } }) {
    const isEdit = name in SEARCH_EDITS && result !== false;
    if (isEdit || cancelled.get(controller) !== controller.identity) cancelled.delete(controller);
    if (!taskOf(controller.experiment.steps)) return;
    assert.equal((await glanceAtSearch(controller)).stopped, cancelled.has(controller));
  },

  "4: the metric suits the model and its classes"({ after: { experiment } }) {
    const scoring = experiment.search?.scoring;
    if (!scoring) return;
    assert.ok(canScore(scoring, experiment), scoring);
    assert.ok(!(scorers[scoring].forManyClasses && hasManyClasses(experiment)), scoring);
  },
};
