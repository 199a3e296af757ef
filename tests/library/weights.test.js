// A weight of 2 is a repeated row, and 0 a removed one.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { leaveOneOut, spectrumOf } from "../../js/estimators/inside.js";
import * as ks from "../../js/index.js";
import { answers, dataFor, firmAnswers, makers, roleOf, takesTwoClasses } from "../support/estimators.js";
import { camelKeys, plain, testReference } from "../support/reference.js";
import { assertSame, counts, repeated } from "../support/weights.js";

const UNWEIGHTED = [
  "GaussianProcessClassifier",
  "GaussianProcessRegressor",
  "KernelFeatures",
  "MinMaxScaler",
  "KernelPCA",
  "Nystroem",
  "OneHotEncoder",
  "PCA",
  "PolynomialFeatures",
  "RBFSampler",
  "SelectKBest",
  "SimpleImputer",
];

/** Each is tried on every model that has its parameters. */
const SETTINGS = [
  {},
  { kernel: "rbf", gamma: "scale" },
  { kernel: "linear" },
  { kernel: "exp(-gamma * sum(abs(x - z)))", gamma: "scale" },
  { classWeight: "balanced" },
  { classWeight: { a: 3, b: 0.5, c: 1 } },
  { fitIntercept: false },
  { alpha: 0.05 },
];

const has = (model, name) => model._keys.some((key) => key.split("__").at(-1) === name);
const exact = (model) => model.clone(has(model, "tol") ? { tol: 1e-11 } : {});

// Repeating rows would change the folds, so tests/selection has those.
for (const [type, make] of Object.entries(makers).filter(([type]) => !type.endsWith("CV"))) {
  const { X, y } = dataFor(make(), { rows: 31 });
  const sampleWeight = counts(X.length);

  if (UNWEIGHTED.includes(type)) {
    test(`${type} refuses weights, alone, as a pipeline and in a search`, () => {
      const refusal = { code: "unknown-option", message: new RegExp(`^${type} takes no sampleWeight`) };
      for (const model of [make(), new ks.Pipeline([make()])]) {
        assert.throws(() => model.fit(X, y, { sampleWeight }), refusal);
        assert.throws(() => ks.crossValScore(model, X, y, { sampleWeight }), refusal);
        if (roleOf(model) === "transformer")
          assert.throws(() => model.fitTransform(X, y, { sampleWeight }), refusal);
      }
    });
    continue;
  }

  describe(type, () => {
    const models = SETTINGS.filter((setting) => Object.keys(setting).every((name) => has(make(), name))).map(
      (setting) => exact(make()).clone(setting),
    );

    function assertAsRepeated(weights) {
      for (const model of models) {
        const weighted = model.clone().fit(X, y, { sampleWeight: weights });
        const rows = [repeated(X, weights), repeated(y, weights)];
        const want = model.clone().fit(...rows);
        const said = answers(weighted, X);
        assertSame(firmAnswers(weighted, X), firmAnswers(want, X), 1e-7, JSON.stringify(model.params));
        assert.deepEqual(answers(ks.modelFromJSON(JSON.stringify(weighted)), X), said);
        if (roleOf(model) === "classifier") assert.deepEqual(weighted.classes, want.classes);
        if (want.objective) assertSame(weighted.objective, want.objective, 1e-7);
        if (weighted.score && roleOf(model) !== "transformer")
          assertSame(weighted.score(X, y, { sampleWeight: weights }), want.score(...rows), 1e-7);
      }
    }

    test("whole weights are as rows repeated or removed", () => {
      assertAsRepeated(sampleWeight);
      assertAsRepeated(sampleWeight.map((weight) => weight + 1));
      assert.notDeepEqual(answers(make().fit(X, y, { sampleWeight }), X), answers(make().fit(X, y), X));
    });

    if (roleOf(make()) === "classifier") {
      test("a class of weight 0 is gone", () => {
        const without = (label) => sampleWeight.map((weight, row) => (y[row] === label ? 0 : weight));
        if (!takesTwoClasses(make())) for (const label of ["a", "b", "c"]) assertAsRepeated(without(label));
        assert.throws(() => make().fit(X, y, { sampleWeight: y.map((label) => Number(label === "a")) }), {
          code: "one-class",
          message: /with a weight above 0 has the label "a"/,
        });
      });
    }

    test("weights that fall to almost nothing still fit", () => {
      const falling = X.map((_, row) => (row < 20 ? 1 : 10 ** (-29 * (row - 19))));
      const cut = falling.map(Math.floor);
      const [got, want] = [falling, cut].map((weights) => exact(make()).fit(X, y, { sampleWeight: weights }));
      assertSame(firmAnswers(got, X), firmAnswers(want, X), 1e-6);
    });

    test("bad weights are refused, and the last fit is kept", () => {
      const model = make().fit(X, y);
      const said = answers(model, X);
      const faults = [
        [sampleWeight.with(4, -1), "invalid-input", /sampleWeight\[4\] is -1/],
        [sampleWeight.with(4, NaN), "not-finite", /sampleWeight\[4\] is NaN/],
        [sampleWeight.with(4, Infinity), "not-finite", /sampleWeight\[4\] is Infinity/],
        [sampleWeight.with(4, "2"), "invalid-input", /sampleWeight\[4\] is "2"/],
        [sampleWeight.slice(1), "length-mismatch", /sampleWeight has 30 values, but X has 31 rows/],
        [sampleWeight.map(() => 0), "invalid-input", /0 for every row/],
        [sampleWeight.map(() => 1e308), "invalid-input", /adds up to more/],
        [2, "invalid-option", /sampleWeight is 2/],
      ];
      for (const [weights, code, message] of faults) {
        for (const method of [
          "fit",
          { transformer: "fitTransform", detector: "fitPredict" }[roleOf(model)] ?? "score",
        ])
          assert.throws(() => model[method](X, y, { sampleWeight: weights }), { code, message });
      }
      assert.deepEqual(answers(model, X), said);
    });
  });
}

for (const type of ["SVC", "SVR", "KernelRidge", "KernelRidgeClassifier", "KernelLogisticRegression"]) {
  test(`${type} numbers its rows as they were given, with a precomputed kernel too`, () => {
    const model = exact(makers[type]()).clone({ kernel: "rbf", gamma: 0.5 });
    const { X, y } = dataFor(model);
    const sampleWeight = counts(X.length).map((weight, row) => (y[row] === "a" ? 0 : weight));
    const K = ks.kernelMatrix(X, null, { kernel: "rbf", gamma: 0.5 });
    const given = model.clone({ kernel: "precomputed" }).fit(K, y, { sampleWeight });
    model.fit(X, y, { sampleWeight });
    assertSame(answers(ks.modelFromJSON(JSON.stringify(given)), K), answers(model, X), 1e-7);
    if (model.support) {
      assert.ok(model.support.every((row) => sampleWeight[row] > 0));
      assert.deepEqual(
        model.supportVectors.toArray(),
        Array.from(model.support, (row) => X[row]),
      );
    } else {
      const isUsed = plain(model.dualCoef).map((entry) => [entry].flat().some((value) => value !== 0));
      assert.deepEqual(isUsed, sampleWeight.map(Boolean));
    }
  });
}

const { X, y } = dataFor(new ks.Ridge());
const sampleWeight = counts(X.length);
const rows = [repeated(X, sampleWeight), repeated(y, sampleWeight)];

test("no step of a pipeline learns from a row of weight 0", () => {
  const wild = X.map((row, at) => (sampleWeight[at] > 0 ? row : row.map((value) => 1000 * value)));
  const chosen = sampleWeight.map(Math.sign);
  for (const step of [
    new ks.MinMaxScaler(),
    new ks.PCA({ nComponents: 2 }),
    new ks.KernelFeatures({ jitter: 0.1 }),
    new ks.Nystroem({ nComponents: 5 }),
  ]) {
    const model = new ks.Pipeline([step, new ks.StandardScaler(), new ks.Ridge()]);
    const want = model.clone().fit(repeated(X, chosen), repeated(y, chosen));
    assertSame(answers(model.fit(wild, y, { sampleWeight: chosen }), X), answers(want, X), 1e-9);
  }
});

test("a pipeline of transformers weights those that can", () => {
  const steps = new ks.Pipeline([new ks.StandardScaler(), new ks.MinMaxScaler()]);
  const want = steps.clone().fit(rows[0]);
  assertSame(steps.fit(X, undefined, { sampleWeight }).steps[0].mean, want.steps[0].mean, 1e-12);
  assertSame(steps.fitTransform(X, undefined, { sampleWeight }), want.transform(X), 1e-12);
});

test("a target of weight 0 needs no logarithm", () => {
  const positive = y.map((value, row) => (sampleWeight[row] > 0 ? 1 + Math.abs(value) : -1));
  const model = new ks.TransformedTargetRegressor(new ks.KernelRidge({ kernel: "rbf" }), {
    transformer: "log",
  });
  const want = model.clone().fit(rows[0], repeated(positive, sampleWeight));
  assertSame(model.fit(X, positive, { sampleWeight }).predict(X), want.predict(X), 1e-10);
});

test("the elastic net's path and the loss curves of descent", () => {
  const net = new ks.ElasticNet({ tol: 1e-12 });
  assertSame(net.path(X, y, { alphas: 5, sampleWeight }), net.path(...rows, { alphas: 5 }), 1e-8);

  const labels = y.map((value) => Number(value > 0));
  const other = sampleWeight.toReversed();
  const descent = new ks.DescentLogisticRegression({ epochs: 20 });
  const validation = { X: repeated(X, other), y: repeated(labels, other) };
  assertSame(
    descent.clone().fit(X, labels, { sampleWeight, validation: { X, y: labels, sampleWeight: other } })
      .history,
    descent.fit(rows[0], repeated(labels, sampleWeight), { validation }).history,
    1e-12,
  );
});

test("kernel ridge's minimum-norm route, leave-one-out and degrees of freedom", () => {
  const singular = new ks.KernelRidge({ alpha: 0 });
  assertSame(singular.clone().fit(X, y, { sampleWeight }).predict(X), singular.fit(...rows).predict(X), 1e-8);

  const weights = sampleWeight.map((weight) => weight + 1);
  const model = new ks.KernelRidge({ kernel: "rbf", alpha: 0.3 }).fit(X, y, { sampleWeight: weights });
  const want = X.map(
    (row, at) =>
      model
        .clone()
        .fit(X, y, { sampleWeight: weights.with(at, 0) })
        .predict([row])[0],
  );
  const found = leaveOneOut(model, X, y, [0.3], { sampleWeight: weights });
  assertSame(found.values[0].data, want, 1e-10);
  assertSame(found.meanSquaredErrors[0], ks.meanSquaredError(y, want, { sampleWeight: weights }), 1e-10);
  assertSame(
    spectrumOf(model, X, { sampleWeight: weights }).degreesOfFreedom,
    spectrumOf(model, repeated(X, weights)).degreesOfFreedom,
    1e-10,
  );
});

describe("metrics", () => {
  const metrics = { ...ks };
  const truth = X.map((_, row) => row % 3);
  const predicted = truth.map((label, row) => (row % 5 < 2 ? (label + row) % 3 : label));
  const binary = truth.map((label) => label % 2);
  const shares = X.map(([value]) => Math.round(10 / (2 + value * value)) / 10 + 0.05);
  const table = shares.map((share) => [share, (1 - share) / 4, (3 * (1 - share)) / 4]);
  const byClass = ["precisionScore", "recallScore", "f1Score"];
  const ofScores = ["rocAucScore", "averagePrecisionScore", "logLoss", "brierScoreLoss", "hingeLoss"];
  const ofClasses = [
    ...["accuracyScore", "balancedAccuracyScore", "matthewsCorrcoef", "confusionMatrix"].map((name) => [
      name,
      truth,
      predicted,
    ]),
    ...byClass.flatMap((name) =>
      ["macro", "weighted", "micro", null].map((average) => [name, truth, predicted, { average }]),
    ),
  ];
  const cases = [
    ...ofClasses,
    ...[...ofScores, "rocCurve", "precisionRecallCurve"].map((name) => [name, binary, shares]),
    ...ofScores.map((name) => [name, truth, table]),
    ["rocAucScore", truth, table, { average: "weighted" }],
    ...["meanSquaredError", "meanAbsoluteError", "r2Score"].map((name) => [name, y, shares]),
  ];
  function assertAsRepeated([name, a, b, options], weights) {
    const want = metrics[name](repeated(a, weights), repeated(b, weights), options);
    assertSame(metrics[name](a, b, { ...options, sampleWeight: weights }), want, 1e-14, name);
  }

  test("whole weights are as rows repeated or removed", () => {
    for (const one of cases) assertAsRepeated(one, sampleWeight);
  });

  test("a class of weight 0 is gone, and needs no column", () => {
    const weights = sampleWeight.map((weight, row) =>
      truth[row] === 2 || predicted[row] === 2 ? 0 : weight,
    );
    for (const one of [...ofClasses, ...ofScores.map((name) => [name, truth, shares])])
      assertAsRepeated(one, weights);
  });

  test("only the ratios of the weights matter to a score", () => {
    for (const [name, a, b, options] of cases.filter(([name]) => name !== "confusionMatrix")) {
      const at = (unit) =>
        metrics[name](a, b, { ...options, sampleWeight: sampleWeight.map((weight) => weight * unit) });
      for (const unit of [1e-250, 1e250]) assertSame(at(unit), at(1), 1e-13, name);
    }
  });

  test("bad weights are refused", () => {
    for (const [name, a, b, options] of cases) {
      for (const weights of [sampleWeight.with(0, -1), sampleWeight.slice(1), sampleWeight.map(() => 0)])
        assert.throws(() => metrics[name](a, b, { ...options, sampleWeight: weights }), /sampleWeight/);
    }
  });
});

const library = { ...ks };

testReference("weighted_model", ({ type, sampleWeight, ...params }, { X, y, XTest }) => {
  const model = new library[type](params).fit(X, y, { sampleWeight });
  const values = (model.decisionFunction ?? model.predict ?? model.transform).call(model, XTest);
  return { values, score: model.score?.(X, y, { sampleWeight }) };
});

testReference("weighted_metric", ({ metric, truth, said, ...options }) => {
  const [name] = Object.keys(camelKeys({ [metric]: null }));
  const result = library[name](truth, said, options);
  return { value: result.thresholds ? Object.values(result).slice(0, 2) : result };
});

testReference("weighted_search", ({ grid, scoring, sampleWeight }, { X, y, XTest }) => {
  const model = new ks.Pipeline([new ks.StandardScaler(), new ks.KernelRidge({ kernel: "rbf" })]);
  const search = new ks.GridSearchCV(model, grid, { cv: 3, scoring }).fit(X, y, { sampleWeight });
  return { means: search.results.map(({ meanScore }) => meanScore), predict: search.predict(XTest) };
});
