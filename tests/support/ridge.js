// What the tests of the linear and the kernel ridge models share.
import assert from "node:assert/strict";
import { toMatrix } from "../../js/core/input.js";
import { makeCheckerboard, makeXor, RandomState } from "../../js/index.js";
import { assertClose } from "./reference.js";

/** Rows of standard normal numbers. */
export function normalRows(rows, cols, seed) {
  const values = new RandomState(seed).normal(0, 1, rows * cols);
  return Array.from({ length: rows }, (_, i) => Array.from(values.subarray(i * cols, (i + 1) * cols)));
}

export const smoothTarget = (X) => X.map((row) => Math.sin(2 * row[0]) + row.at(-1) ** 2);

export const warningCodes = (model) => model.warnings.map(({ code }) => code);

export const rmse = (got, want) =>
  Math.sqrt(want.reduce((sum, value, i) => sum + (value - got[i]) ** 2, 0) / want.length);

/** What a lesson case expects of a classifier on labels 0 and 1, cut at 0.5. */
export function planeResults(classifier, { X, y, XTest }, name) {
  classifier.fit(X, y);
  const fresh = { xor: makeXor, checkerboard: makeCheckerboard }[name]?.({ nSamples: 256, randomState: 43 });
  return {
    predict: classifier.decisionFunction(XTest).map((decision) => decision + 0.5),
    train_accuracy: classifier.score(X, y),
    seed_43_accuracy: fresh && classifier.score(fresh.X, fresh.y),
  };
}

/** Every point of the path along alpha must be there, with the values and warnings of an ordinary fit. */
export function assertPathMatchesFits(model, { X, y, XHeldOut }, alphas, tolerance) {
  const models = alphas.map((alpha) => model.clone({ alpha }));
  const settings = models.map(({ params }) => params);
  const points = model._solvePath(toMatrix(X), model._target(y, y.length), toMatrix(XHeldOut), settings);
  assert.equal(points.length, alphas.length);
  models.forEach((cold, k) => {
    cold.fit(X, y);
    assertClose(points[k].raw, cold._raw(XHeldOut), tolerance, `the path at alpha ${alphas[k]}`);
    assert.deepEqual(points[k].warnings, cold.warnings);
  });
}
