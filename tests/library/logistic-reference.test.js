import assert from "node:assert/strict";
import {
  confusionMatrix,
  DescentLogisticRegression,
  KernelFeatures,
  KernelLogisticRegression,
  LogisticRegression,
  Pipeline,
  PolynomialFeatures,
  rocAucScore,
  StandardScaler,
  trainTestSplit,
} from "../../js/index.js";
import { descentOptions, descentSummary, lossesAt } from "../support/logistic.js";
import { assertClose, testReference } from "../support/reference.js";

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

testReference("lesson_first_fit", ({ scalerRows, model, meanForm, lossAfterUpdates }, { X, y }) => {
  const leaks = scalerRows === "all";
  const split = { testSize: 0.2, randomState: 42 };
  const outer = trainTestSplit(leaks ? new StandardScaler().fitTransform(X) : X, y, split);
  const inner = trainTestSplit(outer.XTrain, outer.yTrain, split);
  const validation = { X: inner.XTest, y: inner.yTest };
  const fit = (options) => {
    const descent = new DescentLogisticRegression(options);
    const pipeline = new Pipeline(leaks ? [descent] : [new StandardScaler(), descent]);
    return { descent, pipeline: pipeline.fit(inner.XTrain, inner.yTrain, { validation }) };
  };
  const { descent, pipeline } = fit(descentOptions(model));
  assert.deepEqual(pipeline.warnings, []);

  const nominal = { l1: 0.1, l1Method: model.l1_method, lossDivisor: leaks ? X.length : null };
  for (const sameSteps of [descentOptions(meanForm), nominal]) {
    assertClose(fit(sameSteps).descent.coef, descent.coef, 1e-12);
  }
  return {
    ...descentSummary(descent),
    train_loss: lossesAt(pipeline.history.trainLoss, lossAfterUpdates),
    validation_loss: lossesAt(pipeline.history.validationLoss, lossAfterUpdates),
    test_roc_auc: rocAucScore(outer.yTest, pipeline.decisionFunction(outer.XTest)),
    test_confusion_matrix: confusionMatrix(outer.yTest, pipeline.predict(outer.XTest)),
    accuracy: [
      pipeline.score(inner.XTrain, inner.yTrain),
      pipeline.score(validation.X, validation.y),
      pipeline.score(outer.XTest, outer.yTest),
    ],
  };
});
