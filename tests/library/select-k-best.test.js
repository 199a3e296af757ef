import assert from "node:assert/strict";
import { test } from "node:test";
import { SelectKBest } from "../../js/index.js";
import { plain, testReference } from "../support/reference.js";

testReference("select_k_best", (params, { X, y, XTest }) => {
  const model = new SelectKBest(params).fit(X, y);
  return {
    scores: model.scores,
    log_pvalues: model.pvalues.map(Math.log),
    support: model.getSupport({ indices: true }),
    transform_head: model.transform(XTest.slice(0, 5)),
  };
});

const y = [0, 0, 1, 1];
const X = y.map((label, row) => [7, label, row, row]);

test("a constant feature is last, one that is the target is first, and of twins the later wins", () => {
  for (const scoreFunc of ["f_classif", "f_regression"]) {
    const model = new SelectKBest({ k: 2, scoreFunc }).fit(X, y);
    assert.deepEqual(model.getSupport(), [false, true, false, true]);
    assert.deepEqual([model.scores[0], plain(model.pvalues).slice(0, 2)], [0, [1, 0]]);
  }
});

test("a k beyond the features keeps them all, and warns", () => {
  const model = new SelectKBest({ k: 5 }).fit(X, y);
  assert.deepEqual([plain(model.transform(X)), model.warnings[0].code], [X, "all-features-kept"]);
  assert.deepEqual(new SelectKBest({ k: "all" }).fit(X, y).warnings, []);
});

test("a target that does not suit the score is refused, with the score that it does suit", () => {
  assert.throws(() => new SelectKBest().fit(X, [0.1, 0.2, 0.3, 0.4]), /f_regression/);
  assert.throws(() => new SelectKBest({ scoreFunc: "f_regression" }).fit(X, [..."aabb"]), /f_classif/);
  assert.throws(() => new SelectKBest().fit(X), /y is/);
});
