import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DescentLogisticRegression,
  LogisticRegression,
  loadDataset,
  logLoss,
  modelFromJSON,
  RandomState,
} from "../../js/index.js";
import { dot, overlappingClasses, pathAndFits, rowLoss, sum } from "../support/logistic.js";
import { assertClose } from "../support/reference.js";
import { normalRows, warningCodes } from "../support/ridge.js";

const { X, y } = overlappingClasses(41, 5, 2);
const descend = (params, data = { X, y }, options = {}) =>
  new DescentLogisticRegression(params).fit(data.X, data.y, options);

/** The same steps, one number at a time. */
function plainDescent({ learningRate, epochs, l1, l2, l1Method, lossDivisor, initScale }, data, outputs) {
  const width = data.X[0].length;
  let W = normalRows(outputs, width, 42).map((row) => row.map((value) => value * initScale));
  let b = W.map(() => 0);
  const shrink = learningRate * l1;
  for (let epoch = 0; ; epoch++) {
    const scores = data.X.map((row) => W.map((w, o) => dot(w, row) + b[o]));
    const rows = scores.map((row, i) => rowLoss(row, data.y[i]));
    if (epoch === epochs) {
      const penalty = sum(W.flat().map((w) => l1 * Math.abs(w) + (l2 * w * w) / 2));
      return { W, b, objective: sum(rows.map(({ loss }) => loss)) / lossDivisor + penalty };
    }
    const slope = (o, feature) => sum(rows.map(({ slopes }, i) => slopes[o] * feature(i))) / lossDivisor;
    W = W.map((weights, o) =>
      weights.map((w, j) => {
        const moved = w - learningRate * (slope(o, (i) => data.X[i][j]) + l2 * w);
        if (l1Method === "subgradient") return moved - shrink * Math.sign(w);
        return Math.sign(moved) * Math.max(0, Math.abs(moved) - shrink);
      }),
    );
    b = b.map((value, o) => value - learningRate * slope(o, () => 1));
  }
}

for (const classes of [2, 3, 4, 5]) {
  test(`with ${classes} classes it takes the textbook steps, at every remainder of a tile`, () => {
    for (let k = 0; k < 20; k++) {
      const data = overlappingClasses(7 + k, 1 + ((7 * k) % 19), classes, k);
      const l1Method = k % 3 ? "proximal" : "subgradient";
      const model = descend({ epochs: 12, l1: 0.05, l2: 0.1, l1Method, lossDivisor: 20 }, data);
      const { W, b, objective } = plainDescent(model.params, data, classes === 2 ? 1 : classes);
      assertClose(model.coef, W, 1e-12);
      assertClose(model.intercept, b, 1e-12);
      assertClose(model.objective, objective, 1e-12);
    }
  });

  test(`with ${classes} classes a path has the bits and warnings of ordinary fits`, () => {
    const data = overlappingClasses(37, 6, classes);
    const overrides = [
      ...[0.01, 0.3, 50].flatMap((learningRate) => [0, 0.1, 5].map((l1) => ({ learningRate, l1 }))),
      { l2: 1e9 },
      { l1: 0.02, l1Method: "subgradient", lossDivisor: 100 },
    ];
    const model = new DescentLogisticRegression({ epochs: 40 });
    for (let first = 0; first < overrides.length; first++) {
      const pairs = pathAndFits(model, overrides.slice(first), data, normalRows(5, 6, 1));
      for (const { point, fit } of pairs) assert.deepEqual(point, fit);
    }
  });

  test(`with ${classes} classes it reaches the optimum that Newton's method finds`, () => {
    const data = overlappingClasses(60, 3, classes);
    const model = descend({ l2: 0.1, epochs: 3000 }, data);
    const newton = new LogisticRegression({ C: 1 / (0.1 * 60) }).fit(data.X, data.y);
    assertClose(model.predictProba(data.X), newton.predictProba(data.X), 1e-7);
    assert.deepEqual([model.converged, model.nIter], [true, 3000]);
    assert.equal(descend({ l2: 0.1, epochs: 5 }, data).converged, false);
  });

  test(`with ${classes} classes the history is the log loss of each shorter fit`, () => {
    const [data, validation] = [overlappingClasses(301, 4, classes), overlappingClasses(13, 4, classes, 1)];
    const { trainLoss, validationLoss } = descend({ epochs: 30, l1: 0.01 }, data, { validation }).history;
    assert.deepEqual([trainLoss.length, validationLoss.length], [31, 31]);
    for (const epochs of [0, 1, 30]) {
      const shorter = descend({ epochs, l1: 0.01 }, data);
      assert.deepEqual(shorter.history, { trainLoss: trainLoss.slice(0, epochs + 1), validationLoss: null });
      assertClose(trainLoss[epochs], logLoss(data.y, shorter.predictProba(data.X)), 1e-13);
      assertClose(validationLoss[epochs], logLoss(validation.y, shorter.predictProba(validation.X)), 1e-13);
    }
  });
}

test("divergence gives a warning and a finite model that can be saved", () => {
  const cases = [
    [{}, loadDataset("breast-cancer")],
    [{}, loadDataset("wine")],
    [{ learningRate: 100 }, { X, y }],
    [{ learningRate: 1e308 }, { X, y }],
    [{ l2: 10 }, { X, y }],
    [{ l2: 1e308 }, { X, y }],
    [{ lossDivisor: 1e-200 }, { X, y }],
    [{ l1: 1e308, l1Method: "subgradient" }, overlappingClasses(20, 2, 3)],
    [{}, { X: X.map((row) => row.map((value) => value * 1e150)), y }],
  ];
  for (const [params, data] of cases) {
    const model = descend(params, data, { validation: data });
    assert.deepEqual([warningCodes(model), model.converged], [["diverged"], false], JSON.stringify(params));
    const { trainLoss, validationLoss } = model.history;
    const numbers = [model.objective, ...model.coef.data, ...trainLoss, ...validationLoss];
    assert.ok(numbers.every(Number.isFinite), JSON.stringify(params));
    const restored = modelFromJSON(JSON.parse(JSON.stringify(model)));
    assert.deepEqual(restored.predictProba(data.X), model.predictProba(data.X));
  }
  // Here the objective itself is beyond the largest number.
  assert.throws(() => descend({ lossDivisor: 1e-308 }), { code: "overflow" });
});

test("separable rows on a large scale saturate without harm", () => {
  const model = descend({}, { X: [[-2000], [-1000], [1000], [2000]], y: ["a", "a", "b", "b"] });
  assertClose(model.predictProba([[-1e6], [1e6]]).data, [1, 0, 0, 1], 0);
  assert.deepEqual([model.history.trainLoss.at(-1), model.warnings], [0, []]);
});

test("validation rows of an unseen class are left out, with a warning", () => {
  const validation = { X: X.slice(0, 3), y: [0, 7, 1] };
  const model = descend({}, { X, y }, { validation });
  assert.deepEqual(warningCodes(model), ["unseen-label"]);
  assert.deepEqual(
    model.history,
    descend({}, { X, y }, { validation: { X: [X[0], X[2]], y: [0, 1] } }).history,
  );
});

test("bad validation rows are refused by name", () => {
  const refuses = (validation, message) =>
    assert.throws(() => descend({}, { X, y }, { validation }), message);
  refuses([X, y], /validation is an array. It must be \{ X, y \}/);
  refuses({ X: [[1, 2]], y: [0] }, /validation\.X has 2 columns, but X has 5/);
  refuses({ X, y: [0] }, /validation\.y/);
  refuses({ X: [X[0]], y: ["yes"] }, /"yes", which no training row has/);
});

test("a path leaves a stream of the user's where it was", () => {
  const randomState = new RandomState(3);
  pathAndFits(new DescentLogisticRegression({ randomState }), [{ l1: 0 }, { l1: 1 }], { X, y }, X);
  assert.deepEqual(randomState.normal(0, 1, 2), new RandomState(3).normal(0, 1, 2));
});
