// Formulas in models, searches, saved models and experiments.
import assert from "node:assert/strict";
import { test } from "node:test";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import * as ks from "../../js/index.js";
import { assertClose } from "../support/reference.js";
import { normalRows } from "../support/ridge.js";

const [X, XTest] = [normalRows(45, 2, 1), normalRows(9, 2, 2)];
const labelsOf = (rows) => rows.map(([a, b]) => Number(a * b > 0));
const y = labelsOf(X);
const kernelClasses = [...estimatorClasses.values()].filter(
  ({ _definition }) => _definition.schema.kernelParams,
);
const valuesOf = (model, rows) =>
  (model.decisionFunction ?? model.predict ?? model.transform).call(model, rows);
const codesOf = (model) => model.warnings.map(({ code }) => code);

test("every kernel model takes a formula, as it does a function, and saves it", () => {
  const options = { kernel: "a * RBF(l) + prod(cos(x - z))", kernelParams: { a: 2, l: [0.3, 0.2] } };
  for (const Class of kernelClasses) {
    const { schema, type } = Class._definition;
    const model = new Class({
      ...options,
      ...(schema.tol && { tol: 1e-9 }),
      ...(schema.randomState && { randomState: 0 }),
    }).fit(X, y);
    const given = model.clone({ kernel: (A, B) => ks.kernelMatrix(A, B, options) }).fit(X, y);
    assertClose(valuesOf(model, XTest), valuesOf(given, XTest), 1e-6, type);
    assert.ok(!codesOf(model).includes("indefinite-kernel"), type);
    assert.deepEqual(valuesOf(ks.modelFromJSON(JSON.stringify(model)), XTest), valuesOf(model, XTest));
  }
});

test("a model that is fitted with a formula or a function that is no kernel warns", () => {
  const asFunction = (A, B) => ks.kernelMatrix(A, B, { kernel: "norm(x - z)" });
  // KernelFeatures needs a similarity, and no more.
  for (const Class of kernelClasses.filter((one) => one !== ks.KernelFeatures)) {
    for (const kernel of ["norm(x - z)", asFunction]) {
      assert.ok(codesOf(new Class({ kernel }).fit(X, y)).includes("indefinite-kernel"), Class.name);
    }
  }
});

test("white noise is on the diagonal in the SVM's row cache too", () => {
  const rows = normalRows(900, 2, 4);
  const options = { kernel: "RBF(1) + WhiteKernel(0.5)" };
  const settings = { tol: 1e-8, cacheSize: 1 };
  const model = new ks.SVC({ ...options, ...settings }).fit(rows, labelsOf(rows));
  const given = new ks.SVC({ kernel: "precomputed", ...settings }).fit(
    ks.kernelMatrix(rows, null, options),
    labelsOf(rows),
  );
  assertClose(
    model.decisionFunction(XTest),
    given.decisionFunction(ks.kernelMatrix(XTest, rows, options)),
    1e-6,
  );
});

test("a name in kernelParams is a grid key, alone or in full, and workers give the same scores", async () => {
  const ridge = new ks.KernelRidge({
    kernel: "RationalQuadratic(l, alpha)",
    kernelParams: { l: 1, alpha: 1 },
  });
  const pipeline = new ks.Pipeline([new ks.StandardScaler(), ridge]);
  const grid = { l: [0.3, 3], kernelridge__kernelParams__alpha: [0.5, 2], alpha: [0.01, 1] };
  const search = new ks.GridSearchCV(pipeline, grid, { cv: 3 }).fit(X, y);
  const { l, kernelridge__kernelParams__alpha: shape, alpha } = search.bestParams;
  const byHand = new ks.KernelRidge({ kernel: `RationalQuadratic(${l}, ${shape})`, alpha });
  const scores = ks.crossValScore(new ks.Pipeline([new ks.StandardScaler(), byHand]), X, y, { cv: 3 });
  assertClose(search.bestScore, scores.reduce((a, b) => a + b) / 3, 1e-9);
  assert.deepEqual(search.bestEstimator.steps[1].params.kernelParams, { l, alpha: shape });

  const parallel = await search.clone().fitAsync(X, y, { workers: 2 });
  assert.deepEqual(parallel.toJSON(), search.toJSON());
  assert.deepEqual(ks.modelFromJSON(JSON.stringify(search)).bestParams, search.bestParams);
  assert.equal(new ks.GridSearchCV(ridge, { l: [1e-3, 1] }, { cv: 3 }).fit(X, y).bestParams.l, 1);
  assert.throws(() => new ks.GridSearchCV(ridge, { ll: [1] }), /Did you mean "l"/);
  assert.throws(() => ridge.clone({ kernelParams__q: 1 }), { code: "unknown-option" });
});

const experiment = {
  kernelscope: 1,
  data: { generator: "moons", nSamples: 60, noise: 0.2, randomState: 0 },
  steps: [
    {
      type: "SVC",
      kernel: "exp(-gamma * sum(abs(x - z)) / l)",
      gamma: 0.5,
      kernelParams: { l: 1, unused: 1 },
    },
  ],
};

test("an experiment searches a formula's names, and says which have no effect", async () => {
  const grid = { l: { geomspace: [0.1, 10, 3] }, gamma: [0.5], unused: [1, 2] };
  const result = await ks.runExperiment({ ...experiment, search: { grid } }, { workers: 0 });
  assert.deepEqual(Object.keys(result.search.bestParams), ["l", "gamma", "unused"]);
  const idle = result.warnings.filter(({ code }) => code === "idle-parameter");
  assert.deepEqual(
    idle.map(({ values }) => values.key),
    ["unused"],
  );
});

test("an experiment names the step, or the grid entry, whose formula has a mistake", () => {
  const refuses = (changes, message) =>
    assert.throws(() => normalizeExperiment({ ...experiment, ...changes }), {
      code: "invalid-experiment",
      message,
    });
  refuses({ steps: [{ type: "SVC", kernel: "RBF(q)" }] }, /^steps\[0\]: At character 5 .*"q" is not known/);
  refuses({ search: { grid: { kernel: ["rbf", "RBF(l"] } } }, /kernel\[1\]: At character 6/);
});
