// The walk's acts and checks for a model's threshold and epoch (rule 3), and for warnings (rule 5).

import assert from "node:assert/strict";
import fc from "fast-check";
import { modelFromJSON } from "../../../js/index.js";
import { taskOf } from "../../../js/inspect/index.js";
import { comparedModels, VARIANT_KEYS } from "../../../web/drawing/compared-models.js";
import { Run } from "../../../web/engine/worker/run.js";
import { isBlank } from "../../../web/shared/drawn-points.js";
import { setThreshold } from "../../../web/state/acts/threshold.js";
import { adviceOn } from "../../../web/state/advice/index.js";
import { showEpoch, stopAtEpoch } from "../../../web/state/epoch.js";
import { assertPageWords } from "../words.js";

const isClassifier = ({ experiment }) => experiment.data.task === "classification";
const reportsOf = (controller) => controller.compute("warnings", {}).catch((error) => [error]);
const modelsOf = (controller) => comparedModels({ controller, options: { own: true } });

export const MODEL_EDITS = {
  moveThreshold: [
    fc.tuple(fc.constantFrom(0, 0.2, 0.5, 0.9), fc.constantFrom(undefined, undefined, 0)),
    ({ controller }, [threshold, variant]) =>
      isClassifier(controller) && setThreshold(controller, threshold, variant),
  ],
  stopAtEpoch: [fc.constant(null), ({ controller }) => stopAtEpoch(controller)],
  provokeWarning: [
    fc.constant(null),
    ({ controller }) => controller.setParams({ maxIter: 1, learningRate: 1e6 }, { variant: null }),
  ],
  followCure: [
    fc.nat(3),
    async ({ controller }, at) => {
      const cures = (await reportsOf(controller)).flatMap((report) => adviceOn(report, controller).cures);
      cures[at % cures.length]?.follow();
    },
  ],
};

export const MODEL_LOOKS = {
  showEpoch: [fc.constantFrom(0, 3), ({ controller }, epoch) => showEpoch(controller, epoch)],
};

const isTouched = ({ name, before, after }) => after.work !== before.work || name === "showEpoch";

export const MODEL_RULES = {
  async "3: Fit, Compare and the saved model give the lab's model one score"(step) {
    if (!isTouched(step)) return;
    const { controller } = step.tab;
    const models = modelsOf(controller).slice(0, 1);
    const [{ result }] = await controller.compute("score-table", { models }, { needs: VARIANT_KEYS });
    if (!result) return;
    assert.deepEqual(await controller.compute("scores", {}), result);
    if (controller.experiment.data.table || !taskOf(controller.experiment.steps)) return;
    const { X, y } = new Run(controller.experiment, false).parts.train;
    const { accuracy, r2 } = result.parts[0].model;
    assert.equal(modelFromJSON(await controller.compute("model", {})).score(X, y), accuracy ?? r2);
  },

  "3: a new threshold seals the test score, and no two models have one name"({ name, tab, before, after }) {
    const [was, now] = [before, after].map(({ experiment }) => experiment.steps.at(-1).threshold);
    if (name === "moveThreshold" && was !== now) assert.equal(tab.controller.isUnsealed(), false);
    const names = modelsOf(tab.controller).map(({ label }) => label);
    assert.equal(new Set(names).size, names.length, String(names));
  },

  async "5: the model's warnings and errors are in the page's words"(step) {
    if (!isTouched(step)) return;
    const { controller } = step.tab;
    // An empty drawing has no model yet, and the page asks for points instead.
    if (isBlank(controller.experiment.data)) return;
    for (const report of await reportsOf(controller)) assertPageWords(adviceOn(report, controller).text);
  },
};
