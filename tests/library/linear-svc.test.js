import assert from "node:assert/strict";
import { test } from "node:test";
import { LinearSVC, loadDataset, makeBlobs, SVC } from "../../js/index.js";
import { assertClose, testReference } from "../support/reference.js";

testReference("linear_svc", (params, { X, y, XTest }) => {
  const model = new LinearSVC({ ...params, tol: 1e-9 }).fit(X, y);
  assert.deepEqual(model.warnings, []);
  return { coef: model.coef, intercept: model.intercept, predict: model.predict(XTest) };
});

test("with the hinge and a free intercept it is the linear SVC", () => {
  const { X, y } = makeBlobs({ centers: 2, clusterStd: 4, nSamples: 80 });
  const model = new LinearSVC({ loss: "hinge", interceptScaling: 1e4, tol: 1e-9 }).fit(X, y);
  const dual = new SVC({ kernel: "linear", tol: 1e-9 }).fit(X, y);
  assertClose(model.decisionFunction(X), dual.decisionFunction(X), 1e-6);
});

test("unscaled features and 100,000 rows both take few steps", () => {
  const many = makeBlobs({ centers: 2, clusterStd: 8, nSamples: 100_000, nFeatures: 5 });
  for (const { X, y } of [loadDataset("breast-cancer"), many]) {
    for (const [loss, most] of Object.entries({ squared_hinge: 30, hinge: 200 })) {
      const { converged, nIter } = new LinearSVC({ loss }).fit(X, y);
      assert.ok(converged && nIter <= most, `${loss}: ${nIter} steps`);
    }
  }
});

test("a fit that is cut short says so", () => {
  const { X, y } = loadDataset("iris");
  const { converged, nIter, warnings } = new LinearSVC({ maxIter: 1 }).fit(X, y);
  assert.deepEqual([converged, nIter, warnings[0].code], [false, 1, "not-converged"]);
});
