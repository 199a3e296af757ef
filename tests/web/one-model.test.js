// A model's threshold and epoch reach every place that shows that model, and no other model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { modelFromJSON, runExperiment } from "../../js/index.js";
import { comparedModels, VARIANT_KEYS } from "../../web/drawing/compared-models.js";
import { lanes } from "../../web/engine/lane.js";
import { Run } from "../../web/engine/worker/run.js";
import { answer } from "../../web/engine/worker/serve.js";
import { LazyController } from "../../web/figure/lazy-controller.js";
import { chooseData } from "../../web/state/acts/data.js";
import { setScaling, setSteps } from "../../web/state/acts/model.js";
import { setThreshold, thresholdOf } from "../../web/state/acts/threshold.js";
import { addVariant, adoptVariant } from "../../web/state/acts/variants.js";
import { revealAtEnd, showEpoch, stopAtEpoch } from "../../web/state/epoch.js";
import { LabController } from "../../web/state/lab-controller.js";
import { logOf } from "../experiment/scripts.js";
import { tasks } from "./tasks.js";

const work = { signal: new AbortController().signal, report() {}, pause: async () => {} };
lanes.quick.run = ([request], onReply) =>
  answer(tasks, request, work).then(
    (data) => onReply(0, { data }),
    (error) => onReply(0, { error }),
  );

const scaler = { type: "StandardScaler" };
const whole = (model, more) => ({
  kernelscope: 1,
  data: { generator: "moons", nSamples: 200, noise: 0.3 },
  split: { testSize: 0.2, validationSize: 0.25 },
  steps: [scaler, model],
  ...more,
});
const DESCENT = { type: "DescentLogisticRegression", epochs: 200, learningRate: 0.1, initScale: 3 };
const accuracyIn = ({ parts }) => parts.find(({ name }) => name === "validation").model.accuracy;
const compared = async (lab) => {
  const models = comparedModels({ controller: lab, options: { own: true } });
  return (await lab.compute("score-table", { models }, { needs: VARIANT_KEYS })).map(({ result }) =>
    accuracyIn(result),
  );
};

/** The validation accuracy of the lab's model, by every route. */
async function accuracies(lab) {
  const { validation } = new Run(lab.experiment, false).parts;
  const share = (labels) => labels.filter((label, i) => label === validation.y[i]).length / labels.length;
  const byRow = (rows, labels) => share(Array.from(validation.rows, (row) => labels[rows.indexOf(row)]));
  const picture = await lab.compute("boundary", { aspect: 1 });
  const table = await lab.compute("predictions", {});
  const column = (name) => table.rows.map((row) => row[table.columns.indexOf(name)]);
  const saved = JSON.parse(await lab.compute("model", {}));
  const script = await lab.compute("javascript", {}, { needs: ["kernelscope", "data", "split", "steps"] });
  return {
    scores: accuracyIn(await lab.compute("scores", {})),
    compare: (await compared(lab))[0],
    picture: byRow([...picture.points.rows], picture.predicted),
    predictions: byRow(
      column("Row").map((row) => row - 1),
      column("Predicted"),
    ),
    saved: modelFromJSON(saved).score(validation.X, validation.y),
    script: (await logOf(script))["validation accuracy"][0],
  };
}

async function theAccuracy(lab) {
  const all = await accuracies(lab);
  assert.equal(new Set(Object.values(all)).size, 1, JSON.stringify(all));
  return all.scores;
}
const ran = async ({ experiment }) =>
  (await runExperiment(experiment, { workers: 0 })).scores.validation.accuracy;

for (const [model, threshold, positiveClass] of [
  [{ type: "SVC" }, -0.9],
  [{ type: "SVC" }, -0.9, 0],
  [{ type: "KernelLogisticRegression", kernel: "rbf" }, 0.2],
]) {
  test(`${model.type} at ${threshold}, positive ${positiveClass ?? 1}: one accuracy everywhere, and the others hold still`, async () => {
    const given = whole(model);
    const lab = new LabController({ ...given, data: { ...given.data, positiveClass } });
    const [before, ...others] = await compared(lab);
    setThreshold(lab, threshold);
    const moved = await theAccuracy(lab);
    assert.notEqual(moved, before);
    assert.equal(await ran(lab), moved);
    assert.deepEqual((await compared(lab)).slice(1), others);
    assert.deepEqual(
      lab.variants.map((_, i) => lab.viewOf(i)),
      [{}, {}],
    );
  });
}

test("a stored view.threshold shows the same model, and changes no run until it is moved", async () => {
  const [plain, stored, moved] = [{}, { threshold: -0.9 }, {}].map(
    (view) => new LabController(whole({ type: "SVC" }, { view })),
  );
  setThreshold(moved, -0.9);
  assert.equal(await theAccuracy(stored), await theAccuracy(moved));
  assert.equal(await ran(stored), await ran(plain));
  assert.deepEqual((await compared(stored)).slice(1), (await compared(plain)).slice(1));
  for (const task of ["boundary", "explain"]) {
    const [a, b] = await Promise.all([stored, moved].map((lab) => lab.compute(task, { aspect: 1 })));
    assert.deepEqual(a, b);
  }
  setThreshold(stored, 0);
  assert.deepEqual(stored.experiment, plain.experiment);
});

test("a stored view.threshold that the model cannot take still opens", async () => {
  const view = { threshold: 5 };
  const logistic = new LabController(whole({ type: "LogisticRegression" }, { view }));
  assert.equal(thresholdOf(logistic), 1);
  await theAccuracy(logistic);
  const iris = new LabController(whole({ type: "SVC" }, { view, data: { dataset: "iris" } }));
  assert.equal(await theAccuracy(iris), await ran(iris));
});

test("Inside predicts at the threshold", async () => {
  const lab = new LabController(whole({ type: "SVC" }));
  const { total } = await lab.compute("contributions", {});
  for (const [threshold, label] of [
    [total - 0.01, 1],
    [total + 0.01, 0],
  ]) {
    setThreshold(lab, threshold);
    const { predicted, level } = await lab.compute("contributions", {});
    assert.deepEqual([predicted, level], [label, threshold]);
  }
});

test("moving the threshold seals the test rows again, and fits nothing", async () => {
  const lab = new LabController(whole({ type: "SVC" }));
  const run = () => new Run(lab.experiment, false);
  const first = [run().predictor, run().answers("train").decisions];
  const path = await lab.compute("loss-path", {});
  lab.reveal();
  for (let at = 1; at <= 40; at++) {
    setThreshold(lab, at / 50);
    await lab.compute("boundary", { aspect: 1 });
  }
  assert.equal(lab.isUnsealed(), false);
  assert.equal(run().predictor, first[0]);
  assert.equal(run().answers("train").decisions, first[1]);
  const mustNotFit = { ...work, pause: () => assert.fail("a fit") };
  assert.deepEqual(await tasks.get("loss-path")(run(), {}, mustNotFit), path);
});

test("the slider's ends lie just beyond the scores, and a probability stays within 0 to 1", async () => {
  for (const model of [
    { type: "SVC", kernel: "poly", C: 1000 },
    { type: "KernelRidgeClassifier", alpha: 1e5 },
  ]) {
    const lab = new LabController(whole(model));
    const run = new Run(lab.experiment, false);
    const scores = ["train", "validation"].flatMap((part) => [...run.answers(part).decisions]);
    const [low, high] = [Math.min(...scores), Math.max(...scores)];
    const { min, max } = (await lab.compute("threshold", {})).span;
    assert.ok(min < low && high < max && max - min < 1.25 * (high - low), `${[min, low, high, max]}`);
  }
  const lab = new LabController(whole({ type: "LogisticRegression" }));
  assert.deepEqual((await lab.compute("threshold", {})).span, { min: 0, max: 1 });
  assert.throws(() => setThreshold(lab, 5), /from 0 to 1/);
});

test("a threshold stays with its model, and goes with the data", () => {
  const lab = new LabController(whole({ type: "KernelRidgeClassifier" }));
  setThreshold(lab, 0.3);
  setThreshold(lab, 0.7, 1);
  setScaling(lab, false);
  adoptVariant(lab, 0);
  const all = () => [undefined, 0, 1].map((variant) => thresholdOf(lab, variant));
  assert.deepEqual(all(), [0, 0.3, 0.7]);
  chooseData(lab, { dataset: "iris", task: "classification" });
  assert.deepEqual(all(), [0, 0, 0.5]);
  chooseData(lab, { generator: "spiral", task: "classification" });
  setThreshold(lab, 0.3);
  lab.setParams({ "data.noise": 0.1 });
  assert.equal(thresholdOf(lab), 0.3);
  lab.setParams({ "data.nClasses": 3 });
  assert.equal(thresholdOf(lab), 0);
});

test("an earlier epoch is the lab's model everywhere, and no other's", async () => {
  const lab = new LabController(whole(DESCENT, { variants: [{ label: "Twin", steps: [scaler, DESCENT] }] }));
  const atEnd = await ran(lab);
  lab.reveal();
  showEpoch(lab, 0);
  const early = await theAccuracy(lab);
  assert.notEqual(early, atEnd);
  assert.deepEqual(await compared(lab), [early, atEnd]);
  assert.equal(comparedModels({ controller: lab, options: { own: true } })[0].unsealed, false);
  assert.equal(await ran(lab), atEnd, "a look changes no run");
  revealAtEnd(lab, {});
  assert.equal(await theAccuracy(lab), atEnd);
  showEpoch(lab, 3);
  const shown = await theAccuracy(lab);
  stopAtEpoch(lab);
  assert.deepEqual([await ran(lab), lab.view.epoch, lab.variant(0).steps[1].epochs], [shown, undefined, 200]);
});

test("a figure plays its variants together", () => {
  const figure = new LazyController(
    whole(DESCENT, { variants: [{ label: "A", steps: [DESCENT] }, { label: "B" }] }),
  );
  showEpoch(figure, 3, 0);
  assert.deepEqual([figure.viewOf(0), figure.viewOf(1)], [{ epoch: 3 }, { epoch: 3 }]);
});

test("under a switch, a parameter that tells the variants apart moves in the one on show", () => {
  const variants = [{ label: "A" }, { label: "B", steps: [{ type: "SVC", C: 5 }] }];
  const figure = new LazyController(
    whole({ type: "SVC" }, { variants, view: { layout: "switch", variant: 1 } }),
  );
  const values = (name) => [0, 1].map((variant) => figure.variant(variant).steps.at(-1)[name]);
  for (const C of [1, 7]) figure.setParams({ C });
  figure.setParams({ gamma: 2 });
  assert.deepEqual(
    [values("C"), values("gamma")],
    [
      [1, 7],
      [2, 2],
    ],
  );
});

test("no two models in Compare have one name, whichever of them changes", () => {
  const lab = new LabController(whole({ type: "KernelRidgeClassifier", kernel: "rbf" }));
  const names = () => comparedModels({ controller: lab, options: { own: true } }).map(({ label }) => label);
  addVariant(lab, "SVC");
  assert.deepEqual(names(), ["Kernel ridge, RBF", "SVM, RBF", "Logistic", "SVM, RBF (2)"]);
  setSteps(lab, [{ type: "LogisticRegression" }]);
  assert.deepEqual(names(), ["Logistic", "SVM, RBF", "Logistic (2)", "SVM, RBF (2)"]);
  for (const variant of [2, 0]) lab.setParams({ kernel: "linear" }, { variant });
  assert.deepEqual(names(), ["Logistic", "SVM, linear", "Logistic (2)", "SVM, linear (2)"]);
  assert.deepEqual(
    lab.experiment.variants.map(({ label }) => label),
    names().slice(1),
  );
});
