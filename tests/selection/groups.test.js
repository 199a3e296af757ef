import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { plain, testReference } from "../support/reference.js";

const column = (n) => Array.from({ length: n }, (_, i) => [i]);

for (const [op, Splitter] of Object.entries({
  group_kfold: ks.GroupKFold,
  stratified_group_kfold: ks.StratifiedGroupKFold,
})) {
  testReference(op, ({ y, groups, ...options }) => ({
    test_folds: new Splitter(options).split(column(y.length), y, groups).map((fold) => fold.test),
  }));
}

testReference("predefined_split", (options) => {
  const folds = new ks.PredefinedSplit(options).split();
  return { train_folds: folds.map((fold) => fold.train), test_folds: folds.map((fold) => fold.test) };
});

const { X, y } = ks.makeMoons({ nSamples: 60, noise: 0.3 });
const groups = Array.from(y, (_, row) => `patient ${(row * 7) % 12}`);
const pick = (list, rows) => Array.from(rows, (row) => list[row]);
const cv = new ks.GroupKFold({ nSplits: 3 });
const search = new ks.GridSearchCV(new ks.SVC(), { C: [0.1, 1, 30] }, { cv });

test("every procedure cuts its folds by the groups", async () => {
  const folds = [...cv.split(X, y, groups)];
  for (const [procedure, options] of [
    [ks.crossValScore, {}],
    [ks.validationCurve, { paramName: "C", paramRange: [1, 9] }],
    [ks.learningCurve, { trainSizes: [0.5, 1] }],
  ]) {
    const model = new ks.SVC();
    assert.deepEqual(
      procedure(model, X, y, { ...options, cv, groups }),
      procedure(model, X, y, { ...options, cv: folds }),
    );
  }
  const { results } = search.clone({ cv: folds }).fit(X, y);
  assert.deepEqual(search.clone().fit(X, y, { groups }).results, results);
  assert.deepEqual((await search.clone().fitAsync(X, y, { groups, workers: 1 })).results, results);
});

test("a nested search gets the groups of its own rows", () => {
  const rows = [...X];
  const expected = cv.split(X, y, groups).map(({ train, test: held }) =>
    search
      .clone()
      .fit(pick(rows, train), pick(y, train), { groups: pick(groups, train) })
      .score(pick(rows, held), pick(y, held)),
  );
  assert.deepEqual(plain(ks.crossValScore(search, X, y, { cv, groups })), expected);
});

test("labels are shuffled within their groups", () => {
  const byLabel = Array.from(y, (label, row) => label * 10 + (row % 4));
  const { score, permutationScores } = ks.permutationTestScore(new ks.SVC(), X, y, {
    cv,
    groups: byLabel,
    nPermutations: 2,
  });
  assert.deepEqual(plain(permutationScores), [score, score]);
});

test("a split keeps groups whole, however it is drawn", () => {
  for (const [options, count] of [
    [{}, 3],
    [{ shuffle: false, testSize: 2 }, 2],
    [{ stratify: true }, 3],
    [{ stratify: true, testSize: 0.75 }, 9],
  ]) {
    const { trainRows, testRows } = ks.trainTestSplit(X, y, { ...options, groups });
    const [kept, held] = [trainRows, testRows].map((rows) => new Set(pick(groups, rows)));
    assert.deepEqual([held.size, kept.size, trainRows.length + testRows.length], [count, 12 - count, 60]);
  }
});

test("a search with any of these splitters is saved and restored", () => {
  for (const folds of [
    cv,
    new ks.StratifiedGroupKFold(),
    new ks.PredefinedSplit(Array.from(y, (_, row) => (row % 3) - 1)),
  ]) {
    const restored = ks.modelFromJSON(JSON.stringify(search.clone({ cv: folds })));
    assert.deepEqual(restored.params.cv, folds);
  }
});

test("groups that are lacking, too few or ignored are reported", () => {
  assert.equal(ks.crossValScore(new ks.SVC(), X, y, { groups }).warnings[0].code, "groups-ignored");
  for (const [call, code, message] of [
    [() => search.fit(X, y), "invalid-input", /GroupKFold needs each row's group/],
    [() => search.fit(X, y, { groups: [1, 2] }), "length-mismatch", /groups has 2 values/],
    [
      () => new ks.GroupKFold({ nSplits: 13 }).split(X, y, groups),
      "invalid-split",
      /12 groups into 13 folds/,
    ],
    [() => ks.trainTestSplit(X, y, { groups, testSize: 12 }), "invalid-split", /12 groups cannot be split/],
    [() => new ks.PredefinedSplit([0, -1]).split(X), "length-mismatch", /testFold has 2 values/],
    [() => new ks.PredefinedSplit([0, 0]).split(), "invalid-split", /none to train on/],
    [() => new ks.PredefinedSplit([-1, -1]), "invalid-option", /not all -1/],
    [() => new ks.PredefinedSplit(), "invalid-option", /testFold/],
  ]) {
    assert.throws(call, { code, message });
  }
});
