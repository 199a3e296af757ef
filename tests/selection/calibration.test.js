// CalibratedClassifierCV, calibrationCurve and TunedThresholdClassifierCV.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";

const { CalibratedClassifierCV: Calibrated, TunedThresholdClassifierCV: Tuned } = ks;

testReference("calibrated", ({ weighted, ...params }, { X, y, XTest }) => {
  const sampleWeight = weighted ? y.map((_, row) => (row % 4) / 2) : null;
  const model = new Calibrated(new ks.RidgeClassifier({ alpha: 30 }), params).fit(X, y, { sampleWeight });
  return { predict_proba: model.predictProba(XTest), predict: model.predict(XTest) };
});

testReference("calibration_curve", (params, { X, y }) => {
  const { probTrue, probPred, counts } = ks.calibrationCurve(y, X.flat(), params);
  assert.equal(
    counts.reduce((a, b) => a + b),
    y.length,
  );
  return { prob_true: probTrue, prob_pred: probPred };
});

testReference("tuned_threshold", ({ model: type, ...params }, { X, y, XTest }) => {
  const inner =
    type === "RidgeClassifier" ? new ks.RidgeClassifier() : new ks.LogisticRegression({ tol: 1e-12 });
  const model = new Tuned(inner, params).fit(X, y);
  const { bestThreshold, bestScore, cvResults } = model;
  return {
    ...cvResults,
    best_threshold: bestThreshold,
    best_score: bestScore,
    predict: model.predict(XTest),
  };
});

const moons = ks.makeMoons({ nSamples: 90, noise: 0.35 });

test("a surface shows what is predicted, for one model or many, and for any number of classes", () => {
  const grid = [-1, 0, 1].flatMap((y) => [-1, 0, 1, 2].map((x) => [x, y]));
  const plane = { x: [-1, 2], y: [-1, 1], width: 4, height: 3 };
  for (const { X, y } of [moons, ks.makeSpiral({ nClasses: 3 })]) {
    for (const options of [{}, { ensemble: false }, { ensemble: false, method: "isotonic" }]) {
      const model = new ks.Pipeline([new ks.StandardScaler(), new Calibrated(new ks.SVC(), options)]).fit(
        X,
        y,
      );
      const surfaces = [ks.decisionSurface(model, plane)].flat();
      const drawn = grid.flatMap((_, at) => surfaces.map(({ data }) => data[at]));
      assertClose(drawn, plain(model.decisionFunction(grid)).flat(), 1e-9);
    }
  }
  const tuned = new Tuned(new Calibrated(new ks.SVC()), { costs: { falsePositive: 1, falseNegative: 9 } });
  const { data } = ks.decisionSurface(tuned.fit(moons.X, moons.y), plane);
  assert.deepEqual(plain(data.map((value) => value >= 0)), plain(tuned.predict(grid)));
});

test("a precomputed kernel is cut by its columns too", () => {
  const K = ks.kernelMatrix(moons.X, null, { kernel: "rbf", gamma: 1 });
  for (const wrap of [(model) => new Calibrated(model, { ensemble: false }), (model) => new Tuned(model)]) {
    const fitted = (params, X) => wrap(new ks.KernelRidgeClassifier(params)).fit(X, moons.y).predict(X);
    assert.deepEqual(fitted({ kernel: "precomputed" }, K), fitted({ kernel: "rbf", gamma: 1 }, moons.X));
  }
  assert.throws(() => new Calibrated(new ks.SVC({ kernel: "precomputed" })), /ensemble to false/);
});

test("groups reach the folds, and a search reaches the model inside", () => {
  const groups = Array.from(moons.y, (_, row) => row % 9);
  const splitter = new ks.GroupKFold({ nSplits: 3 });
  for (const Class of [Calibrated, Tuned]) {
    const [byGroups, listed] = [splitter, [...splitter.split(moons.X, moons.y, groups)]].map(
      (cv) => new Class(new ks.SVC(), { cv }),
    );
    assert.deepEqual(
      byGroups.fit(moons.X, moons.y, { groups }).toJSON().state,
      listed.fit(moons.X, moons.y).toJSON().state,
    );
    const search = new ks.GridSearchCV(new Class(new ks.SVC()), { C: [0.01, 10] }, { cv: 2 });
    const alone = ks.crossValScore(search.fit(moons.X, moons.y).bestEstimator, moons.X, moons.y, { cv: 2 });
    assertClose(search.bestScore, (alone[0] + alone[1]) / 2, 1e-15);
  }
});

test("a fit on the workers, and a prediction of many blocks, give the same bits", async () => {
  const make = () => new Tuned(new Calibrated(new ks.SVC(), { method: "isotonic", cv: 2 }), { cv: 2 });
  const model = await ks.fitAsync(make(), moons.X, moons.y, { workers: 1 });
  assert.deepEqual(model.toJSON(), make().fit(moons.X, moons.y).toJSON());
  const many = ks.makeMoons({ nSamples: 2100, noise: 0.3 }).X.toArray();
  assert.deepEqual(plain(model.predictProba(many)).slice(-2), plain(model.predictProba(many.slice(-2))));
});

test("a scoring function finds the threshold that its name does", () => {
  const scoring = (model, X, y) => ks.f1Score(y, model.predict(X));
  const [byFunction, byName] = [scoring, "f1"].map((given) =>
    new Tuned(new ks.SVC(), { scoring: given, thresholds: 9 }).fit(moons.X, moons.y),
  );
  assertClose(byFunction.cvResults.scores, byName.cvResults.scores, 1e-15);
  assert.throws(() => byFunction.toJSON(), { code: "not-saveable" });
});

test("what cannot be calibrated or tuned is refused by name", () => {
  const rare = Array.from(moons.y, (_, row) => (row < 3 ? "rare" : "usual"));
  for (const Class of [Calibrated, Tuned]) {
    assert.throws(() => new Class(new ks.SVC()).fit(moons.X, rare), /no row of the class "rare"/);
    assert.throws(() => new Class(new ks.SVR()), /Give a classifier/);
  }
  const { X, y } = ks.loadDataset("iris");
  assert.throws(() => new Tuned(new ks.SVC()).fit(X, y), /for two classes/);
  assert.throws(() => new Tuned(new ks.SVC(), { scoring: "roc_auc" }), /score of predictions/);
  assert.throws(() => new Tuned(new ks.SVC(), { costs: { falsePositive: 1 } }), /falseNegative/);
  assert.throws(() => new Tuned(new ks.LogisticRegression(), { thresholds: [2] }), /from 0 to 1/);
  assert.throws(() => ks.calibrationCurve([0, 1], [0.5, 1.5]), /yProb\[1\] is 1.5/);
});

test("groups reach a model's own folds through whatever holds it", async () => {
  const { X, y } = moons;
  const groups = Array.from(y, (_, row) => row % 12);
  const cv = new ks.StratifiedGroupKFold({ nSplits: 3 });
  const calibrated = () => new ks.CalibratedClassifierCV(new ks.SVC(), { cv, ensemble: false });
  const expected = calibrated().fit(X, y, { groups }).predictProba(X);
  const piped = () => new ks.Pipeline([new ks.FixedThresholdClassifier(calibrated())]);
  for (const model of [
    piped(),
    new ks.TunedThresholdClassifierCV(piped(), { cv }),
    new ks.GridSearchCV(piped(), { C: [1] }, { cv }),
  ]) {
    assert.deepEqual(model.fit(X, y, { groups }).predictProba(X), expected);
    const options = { groups, signal: new AbortController().signal };
    assert.deepEqual((await ks.fitAsync(model.clone(), X, y, options)).predictProba(X), expected);
  }
  const { warnings } = ks.crossValScore(new ks.CalibratedClassifierCV(), X, y, { cv, groups });
  assert.deepEqual(
    warnings.map(({ code }) => code),
    ["groups-ignored"],
  );
});

test("halving samples enough rows for a calibration that is only in the grid", () => {
  const grid = { svc: [new ks.SVC(), new ks.CalibratedClassifierCV(new ks.SVC())], C: [1, 10] };
  const options = { cv: 2, minResources: 6 };
  const search = new ks.HalvingGridSearchCV(new ks.Pipeline([new ks.SVC()]), grid, options);
  assert.deepEqual(search.fit(moons.X, moons.y).warnings, []);
});
