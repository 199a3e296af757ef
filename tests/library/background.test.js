// Fits and predictions in blocks and on workers: the same bits as in one piece, and a signal stops them.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { currentInstance, dropInstance } from "../../js/wasm/instance.js";
import { answers, dataFor, makers } from "../support/estimators.js";
import { plain } from "../support/reference.js";

const never = () => new AbortController().signal;
const saved = (model) => JSON.stringify(model);
const blobs = (nSamples, centers) => ks.makeBlobs({ nSamples, centers, clusterStd: 2, randomState: 1 });

for (const [type, make] of Object.entries(makers)) {
  test(`${type} fits and answers on workers, and in blocks, as it does here`, async () => {
    const { X, y } = dataFor(make());
    const [here, there] = [make().fit(X, y), await ks.fitAsync(make(), X, y, { workers: 2 })];
    assert.deepEqual(there.warnings, here.warnings);
    const copies = 45;
    const many = Array(copies).fill(X).flat();
    const [said, saidOfMany] = [answers(here, X), answers(there, many)];
    for (const [method, values] of Object.entries(said)) {
      assert.deepEqual(saidOfMany[method], Array(copies).fill(values).flat(), method);
      const shared = await ks.predictAsync(there, many, { method, workers: 2, signal: never() });
      assert.deepEqual(plain(shared), saidOfMany[method], method);
    }
  });
}

test("a fit that is shared out has the same state for any number of workers", async () => {
  const { X, y } = blobs(2100, 4);
  const sampleWeight = Array.from(y, (_, row) => row % 3);
  const features = () => new ks.Nystroem({ nComponents: 20, randomState: 0 });
  for (const make of [
    () => new ks.SVC(),
    () => new ks.Pipeline([new ks.StandardScaler(), new ks.SVC({ maxIter: 20 })]),
    () => new ks.Pipeline([new ks.StandardScaler(), features(), new ks.RidgeClassifier()]),
  ]) {
    for (const options of [{}, { sampleWeight }]) {
      const expected = saved(make().fit(X, y, options));
      for (const workers of [0, 2, 3]) {
        assert.equal(saved(await ks.fitAsync(make(), X, y, { ...options, workers })), expected);
      }
    }
  }
});

test("a pipeline's own steps are fitted, with the validation rows, and X may change meanwhile", async () => {
  const { X, y } = blobs(60, 2);
  const make = () => new ks.Pipeline([new ks.StandardScaler(), new ks.DescentLogisticRegression()]);
  const options = { validation: { X: X.toArray().slice(0, 9), y: y.slice(0, 9) } };
  const [expected, model] = [make().fit(X, y, options), make()];
  const [scaler] = model.steps;
  const fitting = ks.fitAsync(model, X, y, options);
  X.data.fill(0);
  assert.equal(await fitting, model);
  assert.deepEqual(scaler.mean, expected.steps[0].mean);
  assert.deepEqual(model.history, expected.history);
});

test("a kernel function is fitted on this thread", async () => {
  const { X, y } = blobs(40, 2);
  const make = () => new ks.SVC({ kernel: (A, B) => ks.kernelMatrix(A, B, { kernel: "rbf" }) });
  const model = await ks.fitAsync(make(), X, y, { signal: never() });
  assert.deepEqual(await ks.predictAsync(model, X, { signal: never() }), make().fit(X, y).predict(X));
});

test("errors come back whole, and leave the model as it was", async () => {
  const { X, y } = blobs(40, 2);
  const model = new ks.SVC().fit(X, y);
  const before = saved(model);
  await assert.rejects(ks.fitAsync(model, X, Array(40).fill(1)), { code: "one-class" });
  await assert.rejects(ks.fitAsync(model, X, y, { worker: 2 }), { message: /workers/ });
  await assert.rejects(ks.fitAsync(X, y), { code: "invalid-option" });
  await assert.rejects(ks.predictAsync(model, [[1]], { signal: never() }), { code: "shape-mismatch" });
  await assert.rejects(ks.predictAsync(model, X, { method: "predictProba" }), { message: /SVC has no/ });
  await assert.rejects(ks.predictAsync(new ks.SVC(), X), { code: "not-fitted" });
  assert.equal(saved(model), before);
});

// It would take an hour, so these tests end only if the signal stops it.
const ENDLESS = { epochs: 1_000_000, learningRate: 1e-9 };

for (const workers of [0, 2]) {
  test(`a signal stops a fit with ${workers} workers`, async () => {
    const { X, y } = ks.makeMoons({ nSamples: 100_000 });
    const model = new ks.DescentLogisticRegression(ENDLESS);
    const soon = () => ({ workers, signal: AbortSignal.timeout(200) });
    await assert.rejects(ks.fitAsync(model, X, y, soon()), { name: "TimeoutError" });
    assert.throws(() => model.predict(X), { code: "not-fitted" });
    const search = new ks.GridSearchCV(model, { l1: [0] }, { cv: 2 });
    await assert.rejects(search.fitAsync(X, y, soon()), { name: "TimeoutError" });
    const experiment = {
      kernelscope: 1,
      data: { generator: "moons", nSamples: 100_000 },
      steps: [{ type: "DescentLogisticRegression", ...ENDLESS }],
    };
    await assert.rejects(ks.runExperiment(experiment, soon()), { name: "TimeoutError" });
  });
}

test("an experiment has the same result with a signal", async () => {
  const experiment = { kernelscope: 1, data: { dataset: "wine" }, steps: [{ type: "LogisticRegression" }] };
  const plainly = await ks.runExperiment(experiment, { workers: 0 });
  assert.deepEqual(await ks.runExperiment(experiment, { signal: never() }), plainly);
});

test("the core's memory does not grow with the rows that 100 classes are predicted for", () => {
  const grid = Array.from({ length: 100 }, (_, label) => [label % 10, Math.floor(label / 10)]);
  const labels = grid.map((_, label) => label);
  const model = new ks.SVC({ gamma: 1 }).fit(grid, labels);
  function bytesFor(copies) {
    dropInstance();
    const { memory } = currentInstance();
    assert.deepEqual([...model.predict(Array(copies).fill(grid).flat())], Array(copies).fill(labels).flat());
    return memory.buffer.byteLength;
  }
  assert.equal(bytesFor(40), bytesFor(10));
});
