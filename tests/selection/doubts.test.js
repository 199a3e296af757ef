// Candidates whose fits diverged, stopped short or were singular, and winners among them.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { kernelscope, scratch } from "../cli/support.js";

const moons = ks.makeMoons({ nSamples: 80, noise: 0.3 });
const curve = ks.makeCurve({ nSamples: 40 });
const powers = new ks.PolynomialFeatures({ degree: 22 }).fitTransform(curve.X);
const rates = [0.01, 1, 1000, 1e12];

for (const [code, model, grid, { X, y }] of [
  [
    "diverged",
    new ks.DescentLogisticRegression({ epochs: 50 }),
    { l2: [0, 0.1], learningRate: rates },
    moons,
  ],
  ["not-converged", new ks.SVC({ maxIter: 100 }), { C: [0.01, 1, 1e4] }, moons],
  ["not-converged", new ks.LogisticRegression({ maxIter: 3 }), { C: [1e-6, 1e4] }, moons],
  ["not-converged", new ks.ElasticNet({ maxIter: 3 }), { alpha: [1e-6, 1e30] }, { X: powers, y: curve.y }],
  ["ill-conditioned", new ks.KernelRidge({ kernel: "rbf" }), { alpha: [0, 1e-16, 1e-3, 1] }, curve],
  ["ill-conditioned", new ks.KernelRidge(), { alpha: [0, ...ks.geomspace(1e-18, 100, 21)] }, curve],
  ["ill-conditioned", new ks.Ridge(), { alpha: [0, 1e40] }, { X: powers, y: curve.y }],
]) {
  test(`${model._definition.type}: shared work and clone-and-fit mark the same candidates as ${code}`, () => {
    const marks = (scoring) =>
      new ks.GridSearchCV(model, grid, { cv: 3, scoring }).fit(X, y).results.map(({ doubt }) => doubt?.code);
    const shared = marks(null);
    assert.deepEqual(
      shared,
      marks((fitted, rows, labels) => fitted.score(rows, labels)),
    );
    assert.deepEqual(new Set(shared), new Set([code, undefined]));
  });
}

test("a huge learning rate warns without a penalty, even where the first step separates the classes", () => {
  const blobs = ks.makeBlobs({
    centers: [
      [-5, -5],
      [5, 5],
    ],
  });
  for (const { X, y } of [blobs, moons, ks.loadDataset("wine"), ks.loadDataset("breast-cancer")]) {
    const codes = (learningRate) =>
      new ks.Pipeline([new ks.StandardScaler(), new ks.DescentLogisticRegression({ learningRate })])
        .fit(X, y)
        .warnings.map(({ code }) => code);
    assert.deepEqual([codes(1e12), codes(1)], [["diverged"], []]);
  }
});

// The tiny rate barely moves from its random start, and the huge one leaps to a good direction.
const experiment = (learningRate) => ({
  kernelscope: 1,
  data: { dataset: "breast-cancer" },
  steps: [{ type: "StandardScaler" }, { type: "DescentLogisticRegression", epochs: 20 }],
  search: { grid: { learningRate }, cv: 3 },
});
const winnerWarnings = ({ warnings }) => warnings.filter(({ code }) => code === "doubtful-winner");

test("a doubtful winner still wins, and says so beside the best sound setting", async () => {
  const result = await ks.runExperiment(experiment([1e-9, 0.01, 1e12]), { workers: 0 });
  const { bestIndex, bestSoundIndex, results } = result.search;
  assert.deepEqual([bestIndex, bestSoundIndex, results[2].doubt.code], [2, 1, "diverged"]);
  const [{ message, values, remedies }, ...others] = winnerWarnings(result);
  assert.deepEqual(others, []);
  assert.match(message, /learningRate = 1e12, .* diverged\. .* Use learningRate = 0\.01\.$/);
  assert.equal(values.sound.meanScore, results[1].meanScore);
  assert.deepEqual(remedies, [{ action: "use-setting", params: { learningRate: 0.01 } }]);

  const { X, y } = ks.loadDataset("breast-cancer");
  const search = new ks.GridSearchCV(result.model, { learningRate: [1e-9, 1e-4, 1e12] }).fit(X, y);
  for (const one of [search, ks.modelFromJSON(JSON.stringify(search))]) {
    assert.deepEqual([one.bestIndex, one.bestSoundIndex, winnerWarnings(one).length], [2, 1, 1]);
  }
});

test("a sound winner, and a model with no rival, get no such warning; a search with nothing sound says that", async () => {
  const run = (rates) => ks.runExperiment(experiment(rates), { workers: 0 });
  assert.deepEqual(winnerWarnings(await run([1e-4, 1])), []);
  assert.deepEqual(winnerWarnings(await run([1e12])), []);
  const hopeless = await run([1e11, 1e12]);
  assert.equal(hopeless.search.bestSoundIndex, null);
  assert.match(winnerWarnings(hopeless)[0].message, /No setting was sound/);
});

test("run marks the candidate and names the best sound setting", async () => {
  const cwd = scratch({ "a.json": experiment([1e-9, 1e-4, 1e12]) });
  const { stdout, stderr } = await kernelscope(["run", "a.json", "--workers", "0"], { cwd });
  assert.match(stdout, /Doubtful: 1 of 3 candidates, the best among them: its fit diverged/);
  assert.match(stdout, /Best sound setting: learningRate = 0\.0001, with 0\.\d{4}/);
  assert.deepEqual(
    stdout.match(/^ {2}\d .*/gm).map((row) => row.endsWith("diverged")),
    [true, false, false],
  );
  assert.match(stderr, /warning: The best setting/);
});
