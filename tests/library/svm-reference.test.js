import { NuSVC, NuSVR, OneClassSVM, SVC, SVR } from "../../js/index.js";
import { testReference } from "../support/reference.js";

testReference("svc", (params, { X, y, XTest }) => {
  const model = new SVC({ ...params, decisionFunctionShape: "ovo" }).fit(X, y);
  const ascending = [...model.support.keys()].sort((a, b) => model.support[a] - model.support[b]);
  return {
    intercept: model.intercept[0],
    objective: model.objective,
    support: ascending.map((i) => model.support[i]),
    dual_coef: ascending.map((i) => model.dualCoef.data[i]),
    decision_function: model.decisionFunction(XTest),
    decision_function_ovo: model.decisionFunction(XTest),
    predict: model.predict(XTest),
    train_accuracy: model.score(X, y),
  };
});

testReference("svr", (params, { X, y, XTest }) => {
  const model = new SVR(params).fit(X, y);
  const { intercept, objective, support } = model;
  return { intercept, objective, support, predict: model.predict(XTest) };
});

for (const [op, Model] of Object.entries({ nu_svc: NuSVC, nu_svr: NuSVR, one_class_svm: OneClassSVM })) {
  testReference(op, (params, { X, y, XTest }) => {
    const model = new Model(params).fit(X, y);
    const coef = params.kernel === "linear" && model.coef;
    return {
      intercept: Model === NuSVC ? model.intercept : [model.intercept],
      coef: Model === NuSVC ? coef : [coef],
      support: model.support,
      offset: model.offset,
      predict: model.predict(XTest),
      decision_function: model.decisionFunction?.(XTest),
      score_samples: model.scoreSamples?.(XTest),
    };
  });
}
