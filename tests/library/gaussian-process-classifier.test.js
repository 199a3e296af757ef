import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { contributions, likelihoodGrid, likelihoodParams, rowOf } from "../../js/inspect/index.js";
import { assertClose, testReference } from "../support/reference.js";

const { X, y } = ks.makeMoons({ nSamples: 50, noise: 0.3, randomState: 0 });
const fit = (params, rows = X, labels = y) => new ks.GaussianProcessClassifier(params).fit(rows, labels);
const sum = (values) => values.reduce((a, b) => a + b);

testReference("gaussian_process_classifier", (params, data) => {
  const model = fit(params, data.X, data.y);
  assert.deepEqual(model.warnings, []);
  const { mean, variance } = model.latentMeanAndVariance(data.XTest);
  return {
    predictions: model.predict(data.XTest),
    probabilities: model.predictProba(data.XTest),
    log_marginal_likelihood: model.logMarginalLikelihood,
    latent_mean: mean,
    latent_variance: variance,
  };
});

test("decision values are the log-odds, in a surface too, and fall to even odds far away", () => {
  const model = fit({ signalVariance: 50 });
  const corners = [
    [-1, 0],
    [30, 0],
    [-1, 1],
    [30, 1],
  ];
  const odds = model
    .predictProba(corners)
    .toArray()
    .map(([no, yes]) => Math.log(yes / no));
  assertClose(model.decisionFunction(corners), odds, 1e-12);
  assertClose(ks.decisionSurface(model, { x: [-1, 30], y: [0, 1], width: 2, height: 2 }).data, odds, 1e-12);
  assert.ok(odds[0] < -0.5 && Math.abs(odds[1]) < 1e-12);
});

test("the mode is found however sure the prior lets it be, and with repeated rows", () => {
  const rows = [...X.toArray(), ...X.toArray().slice(0, 5)];
  const labels = [...y, ...y.slice(0, 5)];
  for (const signalVariance of [1e-8, 1e4, 1e8]) {
    const model = fit({ signalVariance }, rows, labels);
    // At the mode, f = K (y - probabilities).
    const { mean } = model.latentMeanAndVariance(rows);
    const residuals = mean.map((f, i) => labels[i] - 1 / (1 + Math.exp(-f)));
    assertClose(
      rowOf(contributions(model, rows[0]).weights, 0).map((w) => w / signalVariance),
      residuals,
      1e-6,
    );
  }
});

test("a function, a formula and a name give the same answers", () => {
  const kernels = [(A, B) => ks.kernelMatrix(A, B, { kernel: "rbf", gamma: 0.5 }), "RBF(1)"];
  for (const kernel of kernels)
    assertClose(fit({ kernel }).predictProba(X).data, fit({}).predictProba(X).data, 1e-10);
});

test("what is no kernel is fitted with a warning", () => {
  const model = fit({ kernel: "9 * norm(x - z)" });
  assert.deepEqual(
    model.warnings.map(({ code }) => code),
    ["indefinite-kernel"],
  );
  assert.ok(model.predictProba(X).data.every((p) => p >= 0 && p <= 1));
});

test("optimize finds the same peak in any units", () => {
  const [plain, large] = [1, 1e5].map((unit) =>
    fit(
      { optimize: true },
      X.toArray().map((row) => row.map((v) => v * unit)),
    ),
  );
  assertClose(
    [large.lengthScale / 1e5, large.logMarginalLikelihood],
    [plain.lengthScale, plain.logMarginalLikelihood],
    1e-4,
  );
});

test("each of several classes gets a kernel of its own, which is saved, explained and mapped", () => {
  const blobs = ks.makeBlobs({ nSamples: 36, centers: 3, clusterStd: 3, randomState: 1 });
  const model = fit({ kernel: "a * RBF(l)", kernelParams: { a: 1, l: 1 }, optimize: true }, blobs.X, blobs.y);
  assert.equal(new Set(model.kernelParams.map(({ l }) => l)).size, 3);
  const loaded = ks.modelFromJSON(JSON.parse(JSON.stringify(model)));
  assert.deepEqual(loaded.predictProba(blobs.X), model.predictProba(blobs.X));
  const peaks = [0, 1, 2].map((output) => {
    const { values } = contributions(model, [0, 0], output);
    assertClose(
      [sum(rowOf(values, output))],
      [model.latentMeanAndVariance([[0, 0]]).mean.data[output]],
      1e-10,
    );
    const [across, up] = Object.entries(likelihoodParams(model, output)).map(([key, value]) => ({
      key,
      values: [0.9 * value, value, 1.1 * value],
    }));
    const { data } = likelihoodGrid(model, blobs.X, blobs.y, { across, up, output });
    assert.equal(Math.max(...data), data[4]);
    return data[4];
  });
  assertClose([sum(peaks) / 3], [model.logMarginalLikelihood], 1e-10);
});
