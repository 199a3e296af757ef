import assert from "node:assert/strict";
import {
  DescentLogisticRegression,
  KernelFeatures,
  KernelLogisticRegression,
  LogisticRegression,
  Pipeline,
  PolynomialFeatures,
} from "../../js/index.js";
import { descentOptions, descentSummary, lossesAt } from "../support/logistic.js";
import { testReference } from "../support/reference.js";

function assertClean(model) {
  assert.deepEqual(model.warnings, []);
  assert.equal(model.converged, true);
}

testReference("logistic_regression", (params, { X, y, XTest }) => {
  const model = new LogisticRegression(params).fit(X, y);
  assertClean(model);
  const { coef, intercept } = model;
  return { coef, intercept, predict_proba: model.predictProba(XTest), predict: model.predict(XTest) };
});

function kernelSummary(model, solver, { X, y, XTest }) {
  model.fit(X, y);
  assertClean(solver);
  return {
    intercept: solver.intercept[0],
    objective: solver.objective,
    decision_function: model.decisionFunction(XTest),
    train_accuracy: model.score(X, y),
  };
}

testReference("kernel_logistic", (params, data) => {
  const model = new KernelLogisticRegression(params);
  return kernelSummary(model, model, data);
});

testReference("logistic_on_kernel_matrix", ({ C, ...kernel }, data) => {
  const solver = new LogisticRegression({ C });
  return kernelSummary(new Pipeline([new KernelFeatures(kernel), solver]), solver, data);
});

testReference("descent_logistic", ({ degree, lossAfterUpdates = [], ...params }, { X, y, XTest, yTest }) => {
  const descent = new DescentLogisticRegression(descentOptions(params));
  const model = new Pipeline([new PolynomialFeatures({ degree, includeBias: false }), descent]);
  model.fit(X, y, { validation: { X: XTest, y: yTest } });
  assert.deepEqual(model.warnings, []);
  return {
    ...descentSummary(descent),
    train_loss: lossesAt(model.history.trainLoss, lossAfterUpdates),
    test_loss: lossesAt(model.history.validationLoss, lossAfterUpdates),
    predict_proba: model
      .predictProba(XTest)
      .toArray()
      .map((row) => row[1]),
  };
});
