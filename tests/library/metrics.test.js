import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";

testReference("label_metrics", ({ yTrue, yPred, average }) => ({
  accuracy: ks.accuracyScore(yTrue, yPred),
  balanced_accuracy: ks.balancedAccuracyScore(yTrue, yPred),
  confusion_matrix: ks.confusionMatrix(yTrue, yPred),
  matthews: ks.matthewsCorrcoef(yTrue, yPred),
  precision: ks.precisionScore(yTrue, yPred, { average }),
  recall: ks.recallScore(yTrue, yPred, { average }),
  f1: ks.f1Score(yTrue, yPred, { average }),
}));

testReference("score_metrics", ({ yTrue, yScore }) => {
  const roc = ks.rocCurve(yTrue, yScore);
  const all = ks.rocCurve(yTrue, yScore, { dropIntermediate: false });
  const { precision, recall, thresholds } = ks.precisionRecallCurve(yTrue, yScore);
  return {
    roc_auc: ks.rocAucScore(yTrue, yScore),
    average_precision: ks.averagePrecisionScore(yTrue, yScore),
    log_loss: ks.logLoss(yTrue, yScore),
    brier: ks.brierScoreLoss(yTrue, yScore),
    roc_fpr: roc.fpr,
    roc_tpr: roc.tpr,
    roc_finite_thresholds: roc.thresholds.slice(1),
    roc_all_fpr: all.fpr,
    roc_all_tpr: all.tpr,
    roc_all_finite_thresholds: all.thresholds.slice(1),
    pr_precision: precision,
    pr_recall: recall,
    pr_thresholds: thresholds,
  };
});

testReference("regression_metrics", ({ yTrue, yPred }) => ({
  mse: ks.meanSquaredError(yTrue, yPred),
  mae: ks.meanAbsoluteError(yTrue, yPred),
  r2: ks.r2Score(yTrue, yPred),
}));

testReference("correlation", (_, { X }) => ({ matrix: ks.correlationMatrix(X) }));

testReference("margin_losses", ({ margin }) => ({
  logistic_base_2: margin.map((value) => ks.logLoss([1], [1 / (1 + Math.exp(-value))]) / Math.LN2),
  hinge: margin.map((value) => ks.hingeLoss([1], [value])),
}));

test("tied scores pass a threshold together, in any row order", () => {
  const y = [1, 0, 1, 0, 0, 1];
  const score = [0.7, 0.2, 0.4, 0.7, 0.4, 0.4];
  for (let seed = 0; seed < 10; seed++) {
    const order = Array.from(new ks.RandomState(seed).permutation(6));
    const shuffled = [y, score].map((values) => order.map((row) => values[row]));
    assert.deepEqual(Object.values(ks.rocCurve(...shuffled, { dropIntermediate: false })).map(plain), [
      [0, 1 / 3, 2 / 3, 1],
      [0, 1 / 3, 1, 1],
      [Infinity, 0.7, 0.4, 0.2],
    ]);
    assert.equal(ks.rocAucScore(...shuffled), 11 / 18);
  }
});

test("saturated scores still give a curve from the origin", () => {
  const rows = [[1, 1, 0, 0], Array(4).fill(1)];
  assert.deepEqual(Object.values(ks.rocCurve(...rows)).map(plain), [
    [0, 1],
    [0, 1],
    [Infinity, 1],
  ]);
  assert.equal(ks.rocAucScore(...rows), 0.5);
});

test("the positive class is the last in sorted order, unless posLabel says otherwise", () => {
  assert.equal(ks.rocAucScore([10, 2, 10], [3, 1, 2]), 1);
  assert.equal(ks.rocAucScore(["M", "B", "M"], [3, 1, 2], { posLabel: "B" }), 0);
  assert.equal(ks.recallScore(["M", "B", "M"], ["M", "B", "B"]), 0.5);
  assert.equal(ks.recallScore(["M", "B", "M"], ["M", "B", "B"], { posLabel: "B" }), 1);
});

test("a lone class is not taken for the positive one", () => {
  assert.equal(ks.f1Score([0, 0], [0, 0]), 0);
  assert.equal(ks.f1Score([0, 0], [0, 0], { zeroDivision: 1 }), 1);
  assert.equal(ks.brierScoreLoss([0, 0], [0.25, 0.25]), 0.0625);
  assert.equal(ks.brierScoreLoss(["B"], [0.25], { labels: ["B", "M"] }), 0.0625);
  assert.equal(ks.recallScore(["B"], ["B"], { posLabel: "M" }), 0);
  assert.throws(() => ks.f1Score(["B"], ["B"]), { code: "undefined-metric", message: /Give posLabel/ });
});

test("two columns of probabilities score as the positive class's column does", () => {
  const y = ["a", "b", "b", "a", "b"];
  const p = [0.25, 0.5, 0.75, 0.625, 0.125];
  for (const metric of [ks.rocAucScore, ks.averagePrecisionScore, ks.logLoss, ks.brierScoreLoss]) {
    const table = p.map((value) => [1 - value, value]);
    assert.equal(metric(y, table), metric(y, p));
    assert.equal(
      metric(y, table, { posLabel: "a" }),
      metric(
        y,
        table.map(([first]) => first),
        { posLabel: "a" },
      ),
    );
  }
});

test("an undefined metric throws instead of passing for a score", () => {
  const thirds = Array(2).fill([1 / 3, 1 / 3, 1 / 3]);
  for (const call of [
    () => ks.rocAucScore([1, 1], [0.2, 0.4]),
    () => ks.rocCurve(["a", "a"], [0.2, 0.4]),
    () => ks.rocAucScore([0, 1], thirds),
    () => ks.rocAucScore([0, 1], thirds, { labels: [0, 1, 2] }),
    () => ks.averagePrecisionScore([0, 0], [0.2, 0.4]),
    () => ks.precisionRecallCurve([0, 0], [0.2, 0.4]),
    () => ks.logLoss([0, 1], thirds),
    () => ks.r2Score([1], [1]),
  ]) {
    assert.throws(call, { code: "undefined-metric" });
  }
  assertClose(ks.logLoss([0, 1], thirds, { labels: [0, 1, 2] }), Math.log(3), 1e-15);
});

test("R² and correlations hold at any offset and scale", () => {
  for (const move of [(x) => x + 1e15, (x) => x * 1e200, (x) => x * 1e-200]) {
    assertClose(ks.r2Score([0, 1, 3].map(move), [0, 2, 3].map(move)), 11 / 14, 1e-14);
    const X = [
      [0, 0],
      [1, 2],
      [2, 1],
    ].map((row) => row.map(move));
    assertClose(
      ks.correlationMatrix(X),
      [
        [1, 0.5],
        [0.5, 1],
      ],
      1e-14,
    );
  }
  assert.equal(ks.r2Score([0.1, 0.1, 0.1], [0.1, 0.1, 0.2]), 0);
  assert.throws(() => ks.meanSquaredError([1e200], [0]), { code: "overflow" });
});

test("a constant column has NaN correlations and a warning", () => {
  const result = ks.correlationMatrix([
    [0.1, 1],
    [0.1, 2],
    [0.1, 4],
  ]);
  assert.deepEqual(plain(result.data), [Number.NaN, Number.NaN, Number.NaN, 1]);
  assert.match(result.warnings[0].message, /NaN: 0\./);
  assert.deepEqual(ks.correlationMatrix([[1], [2]]).warnings, []);
});

test("bad input to a metric is named", () => {
  const three = [0, 1, 2];
  const identity = three.map((i) => three.map((j) => Number(i === j)));
  for (const [call, code, message] of [
    [() => ks.accuracyScore([0, 1], [0]), "length-mismatch", /yPred has 1 value/],
    [() => ks.rocAucScore([0, 1], [0]), "length-mismatch", /yScore has 1 row/],
    [() => ks.accuracyScore([], []), "invalid-input", /yTrue is empty/],
    [() => ks.accuracyScore([0, 1], ["0", "1"]), "invalid-input", /numbers in both/],
    [() => ks.accuracyScore([0, 1, 1], [0.1, 0.8, 0.7]), "invalid-input", /result of predict/],
    [() => ks.accuracyScore([0], [0], { normalize: false }), "unknown-option", /normalize/],
    [() => ks.meanSquaredError([0], [0], { squared: false }), "unknown-option", /squared/],
    [() => ks.f1Score(three, three), "invalid-option", /3 classes. Use "macro"/],
    [() => ks.f1Score([0, 1], [0, 1], { posLabel: "1" }), "invalid-option", /Choose from 0, 1/],
    [() => ks.f1Score([0, 1], [0, 1], { pos_label: 1 }), "unknown-option", /"posLabel"/],
    [() => ks.confusionMatrix([0], [0], { labels: [0, 0] }), "invalid-option", /distinct/],
    [() => ks.rocAucScore(three, [1, 2, 3]), "shape-mismatch", /1 column for 3 classes/],
    [() => ks.rocCurve(three, identity), "shape-mismatch", /two classes/],
    [() => ks.rocAucScore([0, 1], [0, Number.NaN]), "not-finite", /yScore\[1\]/],
    [() => ks.logLoss([0, 1], [-1.5, 2]), "invalid-input", /-1.5.*predictProba/],
    [
      () =>
        ks.logLoss(
          [0, 1],
          [
            [0.5, 0.25],
            [0, 1],
          ],
        ),
      "invalid-input",
      /adds up to 0.75/,
    ],
    [() => ks.logLoss(three, identity, { labels: [2, 1, 0] }), "invalid-option", /not sorted/],
    [() => ks.logLoss(three, identity, { labels: [0, 1, 3] }), "invalid-input", /yTrue\[2\] is 2/],
    [() => ks.r2Score([1, 2], [1, null]), "invalid-input", /yPred\[1\]/],
  ]) {
    assert.throws(call, { name: "KernelscopeError", code, message });
  }
});

test("a class that the model never saw is named as the reason for a missing score", () => {
  const { X, y } = ks.loadDataset("iris");
  const sizes = { trainSizes: [60, 100], cv: 3, scoring: "neg_log_loss" };
  const { warnings } = ks.learningCurve(new ks.LogisticRegression(), X, y, sizes);
  const { cause, label } = warnings[0].values;
  assert.deepEqual([cause, label], ["unseen-class", y.at(-1)]);
});
