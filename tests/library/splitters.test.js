import assert from "node:assert/strict";
import { test } from "node:test";
import { loadDataset, RandomState } from "../../js/index.js";
import { KFold, StratifiedKFold, trainTestSplit } from "../../js/selection/splitters.js";
import { plain, testReference } from "../support/reference.js";

const range = (n) => Array.from({ length: n }, (_, i) => i);
const column = (n) => range(n).map((i) => [i]);
const splitRange = (n, options) => trainTestSplit(column(n), range(n), options);

testReference("train_test_split", ({ n, ...options }) => {
  const { yTrain, yTest } = splitRange(n, options);
  return { train: yTrain, test: yTest };
});

for (const [op, Splitter] of Object.entries({ kfold: KFold, stratified_kfold: StratifiedKFold })) {
  testReference(op, ({ y, ...options }) => ({
    test_folds: new Splitter(options).split(column(y.length), y).map((fold) => fold.test),
  }));

  test(`${op}: each fold trains on the rows that it does not test`, () => {
    const { X, y } = loadDataset("wine");
    const folds = new Splitter({ nSplits: 7, shuffle: true }).split(X, y);
    for (const { train, test: held } of folds) {
      assert.deepEqual(
        plain(train),
        range(X.rows).filter((row) => !held.includes(row)),
      );
    }
    assert.deepEqual(folds.warnings, []);
  });
}

testReference("lesson_splits", (options, { X, y }) => {
  const outer = trainTestSplit(X, y, options);
  const inner = trainTestSplit(outer.XTrain, outer.trainRows, options);
  return {
    class_counts: [0, 1].map((label) => y.filter((other) => other === label).length),
    sizes: [outer.XTrain.rows, inner.XTrain.rows, inner.XTest.rows, outer.XTest.rows],
    development: outer.trainRows,
    train: inner.yTrain,
    validation: inner.yTest,
    test: outer.testRows,
  };
});

test("a split keeps rows with their labels, and lets missing values through", () => {
  const X = range(8).map((i) => [i, Number.NaN]);
  const y = [..."aabbaabb"];
  const parts = trainTestSplit(X, y, { stratify: true });
  assert.deepEqual(parts, trainTestSplit(X, y, { stratify: y }));
  assert.deepEqual(
    parts.XTest.toArray(),
    plain(parts.testRows).map((row) => X[row]),
  );
  assert.deepEqual(
    parts.yTrain,
    plain(parts.trainRows).map((row) => y[row]),
  );
  assert.deepEqual(parts.yTest.toSorted(), ["a", "b"]);
});

test("a test share rounds up, a training share down, and either defaults to the rest", () => {
  for (const [options, sizes] of [
    [{}, [7, 3]],
    [{ trainSize: 0.55 }, [5, 5]],
    [{ trainSize: 0.35, testSize: 0.35 }, [3, 4]],
    [{ trainSize: 2, testSize: 1 }, [2, 1]],
  ]) {
    const { XTrain, XTest } = splitRange(10, options);
    assert.deepEqual([XTrain.rows, XTest.rows], sizes);
  }
});

test("a seed repeats its folds, and a RandomState moves on", () => {
  const [seeded, shared] = [3, new RandomState(3)].map(
    (randomState) => new KFold({ shuffle: true, randomState }),
  );
  assert.deepEqual(shared.split(column(20)), seeded.split(column(20)));
  assert.notDeepEqual(shared.split(column(20)), seeded.split(column(20)));
  assert.deepEqual(seeded.toJSON(), { type: "KFold", nSplits: 5, shuffle: true, randomState: 3 });
});

test("a class smaller than the number of folds warns", () => {
  const folds = new StratifiedKFold({ nSplits: 3 }).split(column(9), [0, 0, 0, 0, 0, 0, 0, 1, 1]);
  assert.deepEqual(
    folds.map((fold) => plain(fold.test)),
    [
      [0, 1, 2],
      [3, 4, 7],
      [5, 6, 8],
    ],
  );
  assert.match(folds.warnings[0].message, /class 1 has only 2 rows for 3 folds/);
  assert.deepEqual(Object.keys(folds), ["0", "1", "2"]);
});

test("an impossible split is named", () => {
  for (const [call, code, message] of [
    [() => splitRange(1), "invalid-split", /1 row cannot be split into 0 for training/],
    [() => splitRange(10, { testSize: 20 }), "invalid-split", /20 for testing/],
    [() => splitRange(10, { trainSize: 10 }), "invalid-split", /0 for testing/],
    [() => splitRange(10, { trainSize: 0.8, testSize: 0.3 }), "invalid-split", /8 for training and 3/],
    [() => splitRange(10, { testSize: 1.5 }), "invalid-option", /share between 0 and 1/],
    [() => splitRange(10, { testSize: 0 }), "invalid-option", /testSize is 0/],
    [() => splitRange(10, { stratify: true }), "invalid-split", /class 0 has only one row/],
    [() => splitRange(10, { stratify: true, shuffle: false }), "invalid-split", /must shuffle/],
    [() => splitRange(4, { stratify: [0, 0, 1, 1] }), "invalid-split", /1 row cannot hold all 2 classes/],
    [() => splitRange(4, { stratify: [0, 1] }), "length-mismatch", /stratify has 2 values/],
    [() => trainTestSplit(column(3), [0, 1]), "length-mismatch", /y has 2 values/],
    [() => new KFold({ nSplits: 1 }), "invalid-option", /KFold: nSplits is 1/],
    [() => new KFold().split(column(4)), "invalid-split", /4 rows into 5 folds/],
    [() => new KFold().split(), "invalid-input", /X is undefined/],
    [() => new KFold({ nSplits: 1e4 }).split(column(1e4)), "too-large", /fewer folds/],
    [() => new StratifiedKFold().split(column(9)), "invalid-input", /y is undefined/],
    [() => new StratifiedKFold().split(column(9), range(9)), "invalid-split", /KFold for a numeric target/],
  ]) {
    assert.throws(call, { name: "KernelscopeError", code, message });
  }
});
