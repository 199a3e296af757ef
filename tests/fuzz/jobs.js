// Random uses of the library. Each job is a list of steps, and each step returns what a user would look at.
import fc from "fast-check";
import { compute, output } from "../../js/core/compute.js";
import { toMatrix } from "../../js/core/input.js";
import { generators } from "../../js/data/generators.js";
import { Batch } from "../../js/estimators/batch.js";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import * as inside from "../../js/estimators/inside.js";
import { kernelCode } from "../../js/estimators/kernels/index.js";
import { fitByBlocks } from "../../js/estimators/linear/moments.js";
import * as ks from "../../js/index.js";
import { answers } from "../support/estimators.js";
import { FEATURES, formulas, KERNEL_PARAMS } from "./formulas.js";
import { column, labels, options, setting, size, table, value, weights } from "./odd-input.js";

const job = (input, steps) => ({ input, steps });

/** The SVMs' own cap is ten million steps, which an absurd problem would use up. */
const bounded = (schema, params) => ({
  ...params,
  ...(schema.maxIter && {
    maxIter: params.maxIter ?? Math.min(2000, Math.abs(schema.maxIter.default * 2000)),
  }),
  ...(schema.epochs && { epochs: params.epochs ?? 20 }),
});

const planeThrough = (X) => ({ origin: X[0], xAxis: X.at(-1), yAxis: X[0].map((_, j) => j % 2) });

const surfaceOf = (model, X, pixels) =>
  ks.decisionSurface(model, {
    ...{ x: [-1, 2], y: [0, 1], width: pixels + 1, height: 3 },
    plane: X[0].length === 2 ? null : planeThrough(X),
  });

function modelSteps(model, { X, y, grid, pixels, weighting }) {
  const extras = {
    ElasticNet: () => model.path(X, y, { alphas: pixels, ...weighting }),
    GaussianProcessRegressor: () =>
      [{ returnStd: true }, { returnCov: true }].map((o) => model.predict(X, o)),
    DescentLogisticRegression: () =>
      model.clone().fit(X, y, { ...weighting, validation: { X, y, ...weighting } }).history,
  };
  return [
    () => surfaceOf(model, X, pixels),
    () =>
      new ks.GridSearchCV(model, grid, { cv: new ks.KFold({ nSplits: 2 }) }).fit(X, y, weighting).bestScore,
    () => inside.contributions(model, X[0]),
    () => inside.spectrumOf(model, X, weighting).eigenvalues,
    () => inside.leaveOneOut(model, X, y, [0, 1], weighting),
    extras[model._definition.type] ?? (() => null),
  ];
}

const transformerSteps = (model, { X, y, pixels, weighting }) => [
  () => model.fitTransform(X, y, weighting),
  () => model.inverseTransform?.(model.transform(X)),
  () => surfaceOf(new ks.Pipeline([model.clone(), new ks.Ridge()]).fit(X, y), X, pixels),
];

function estimatorJob(Class) {
  const { schema, role, type, pathParams = [] } = Class._definition;
  const along = (name) => [name, fc.array(setting(schema[name]), { minLength: 1, maxLength: 5 })];
  const grid = fc.record(Object.fromEntries(pathParams.slice(0, 2).map(along)));
  return job(fc.record({ table, params: options(schema), grid, pixels: size(9) }), (input) => {
    // Forty is a count for other parameters; as a degree it asks for billions of terms.
    const params = bounded(schema, input.params);
    if (type === "PolynomialFeatures") params.degree = (params.degree ?? 2) % 4;
    const model = new Class(params);
    const y =
      role === "classifier" || model.params.scoreFunc === "f_classif"
        ? input.table.labels
        : input.table.targets;
    let { X } = input.table;
    if (type === "SimpleImputer") X = X.map((row) => row.map((cell) => (cell < -1 ? Number.NaN : cell)));
    if (type === "OneHotEncoder") X = X.map((row) => row.map((cell) => Math.round(Math.abs(cell)) % 5));
    if (params.kernel === "precomputed") X = X.map((a) => X.map((b) => Math.min(a[0], b[0])));
    const weighting = model._takesWeights ? { sampleWeight: input.table.sampleWeight } : {};
    const more = role === "transformer" ? transformerSteps : modelSteps;
    return [
      () => answers(model.fit(X, y, weighting), X),
      () => answers(ks.modelFromJSON(JSON.stringify(model)), X),
      ...more(model, { ...input, X, y, weighting }),
    ];
  });
}

const wrapperJob = job(
  fc.tuple(table, value, size(9)),
  ([{ X, labels: classes, targets, sampleWeight }, threshold, pixels]) => {
    const twoClasses = classes.map((label) => label % 2);
    const fits = [
      ...[ks.RidgeClassifier, ks.LogisticRegression].map(
        (Class) => () =>
          new ks.FixedThresholdClassifier(new Class(), { threshold }).fit(X, twoClasses, { sampleWeight }),
      ),
      () =>
        new ks.TunedThresholdClassifierCV(new ks.RidgeClassifier(), { cv: 2, thresholds: pixels + 2 }).fit(
          X,
          twoClasses,
          { sampleWeight },
        ),
      ...["sigmoid", "isotonic"].map(
        (method) => () =>
          new ks.CalibratedClassifierCV(new ks.RidgeClassifier(), {
            method,
            cv: 2,
            ensemble: pixels % 2 === 0,
          }).fit(X, classes, { sampleWeight }),
      ),
      ...["standardize", "log"].map(
        (transformer) => () =>
          new ks.TransformedTargetRegressor(new ks.Ridge(), { transformer }).fit(X, targets.map(Math.abs), {
            sampleWeight,
          }),
      ),
    ];
    return fits.flatMap((fit) => [() => answers(fit(), X), () => surfaceOf(fit(), X, pixels)]);
  },
);

const metricJob = job(
  size(37).chain((n) => fc.tuple(labels(n), labels(n), column(n), column(n), weights(n))),
  ([truth, predicted, a, b, sampleWeight]) => {
    const binary = truth.map((label) => label % 2);
    const shares = a.map((score) => 1 / (1 + Math.abs(score)));
    const byClass = a.map((score, i) => [...new Set(truth)].map((label) => (label % 2 ? score : b[i])));
    const each = (metrics, ...given) => metrics.map((metric) => () => metric(...given, { sampleWeight }));
    const agreements = [ks.accuracyScore, ks.balancedAccuracyScore, ks.matthewsCorrcoef, ks.confusionMatrix];
    const rankings = [ks.rocAucScore, ks.averagePrecisionScore, ks.hingeLoss];
    const scores = [
      ...each(agreements, truth, predicted),
      ...["macro", "weighted", "micro", null].map(
        (average) => () => ks.f1Score(truth, predicted, { average, sampleWeight }),
      ),
      ...each(rankings, binary, a),
      ...each(rankings, truth, byClass),
      ...each([ks.logLoss, ks.brierScoreLoss], binary, shares),
      ...["uniform", "quantile"].map(
        (strategy) => () => ks.calibrationCurve(binary, shares, { strategy, sampleWeight }),
      ),
      ...each([ks.meanSquaredError, ks.meanAbsoluteError, ks.r2Score], a, b),
      () => ks.correlationMatrix(a.map((entry, i) => [entry, b[i], 1])),
    ];
    const curves = [ks.rocCurve, ks.precisionRecallCurve].map((curve) => () => {
      const { thresholds: _startAtInfinity, ...rest } = curve(binary, a, { sampleWeight });
      return rest;
    });
    return [...scores, ...curves];
  },
);

const splitJob = job(fc.tuple(table, size(9), fc.boolean()), ([{ X, labels: y }, count, shuffle]) => [
  () => ks.trainTestSplit(X, y, { testSize: count, stratify: shuffle }),
  ...[ks.KFold, ks.StratifiedKFold, ks.GroupKFold, ks.StratifiedGroupKFold].map((Folds) => () => [
    ...new Folds({ nSplits: count, shuffle }).split(
      X,
      y,
      Array.from(y, (_, row) => row % 5),
    ),
  ]),
  () =>
    new ks.RandomizedSearchCV(
      new ks.Ridge(),
      { alpha: { loguniform: [1e-300, 1e300] } },
      { nIter: 2, cv: 2 },
    ).fit(X, y).bestScore,
  () => {
    const options = { nIter: 3, nInitialPoints: 2, cv: 2, scoring: "neg_mean_squared_error" };
    return new ks.BayesSearchCV(new ks.Ridge(), { alpha: [0.1, 1, 10, 1e300] }, options).fit(X, y).bestScore;
  },
]);

const leftOutJob = job(fc.tuple(table, value), ([{ X, labels: classes, targets, sampleWeight }, alpha]) => {
  const options = { cv: new ks.LeaveOneOut(), sampleWeight };
  const params = { alpha: Math.abs(alpha) };
  return [
    ...[ks.Ridge, ks.KernelRidge].map(
      (Class) => () => ks.crossValPredict(new Class(params), X, targets, options),
    ),
    () =>
      ks.crossValPredict(new ks.RidgeClassifier(params), X, classes, {
        ...options,
        method: "decisionFunction",
      }),
    () => ks.correctedTTest(targets, targets.toReversed(), { trainSize: 4, testSize: 1 }).pvalue,
  ];
});

const numberJob = job(fc.tuple(value, value, size(9)), ([a, b, count]) => [
  ...[ks.linspace, ks.geomspace].map((spaced) => () => spaced(a, b, count)),
  ...["uniform", "normal"].map((draw) => () => new ks.RandomState(count)[draw](a, b, count)),
  () => new ks.RandomState(count).randint(Math.round(a), Math.round(b), count),
]);

/** `kernelMatrix` makes this call only for a result of over 64 MiB. */
const blockJob = job(fc.tuple(table, size(9)), ([{ X }, count]) =>
  ["linear", "rbf"].map((kernel) => () => {
    const [A, B] = [X, X.slice(0, count + 1)].map((rows) => toMatrix(rows));
    const blocks = [new ks.Matrix(A.rows, B.rows), new ks.Matrix(B.rows, A.rows)];
    compute(
      "gram_both_ways",
      A,
      B,
      kernelCode({ kernel, gamma: 1, degree: 1, coef0: 0 }),
      ...blocks.map(output),
    );
    return blocks;
  }),
);

/** Adding its mirror image makes any formula symmetric. */
const symmetric = (text) => `${text} + ${text.replace(/\b[xz]\b/g, (row) => (row === "x" ? "z" : "x"))}`;

const formulaJob = job(
  fc.tuple(table, formulas, fc.nat(3)),
  ([{ X: given, labels: classes, targets }, { text }, pick]) => {
    const X = given.map((row) => Array.from({ length: FEATURES }, (_, k) => row[k % row.length]));
    const kernel = { kernel: symmetric(text), kernelParams: KERNEL_PARAMS };
    // The search over a formula's numbers is long, so it gets few rows, and a quarter of the runs.
    const process = () =>
      new ks.GaussianProcessRegressor({ ...kernel, noiseVariance: 1, optimize: pick === 0 });
    return [
      () => ks.checkKernel(X, { ...kernel, kernel: `(${text})` }),
      () => answers(new ks.SVC({ ...kernel, maxIter: 2000 }).fit(X, classes), X),
      () => surfaceOf(new ks.KernelRidge(kernel).fit(X, targets), X, pick),
      () => process().sampleY(X),
      () => {
        const model = process().fit(X.slice(0, 6), targets.slice(0, 6));
        return [model.kernelParams, model.predict(X, { returnStd: true }), model.sampleY(X, { nSamples: 2 })];
      },
    ];
  },
);

/** Ridge takes only large tables in blocks, so this goes round it. */
const momentJob = job(fc.record({ table, fitIntercept: fc.boolean(), blockRows: size(9) }), (input) => [
  () => {
    const { table, fitIntercept, blockRows } = input;
    const [X, targets] = [toMatrix(table.X), toMatrix([table.targets])];
    const batch = new Batch("ks_linear_report", { fits: 1, outputs: 1, width: X.cols });
    const problem = { X, targets, fitIntercept, rowWeights: null };
    return fitByBlocks(problem, blockRows, Float64Array.of(1), batch);
  },
]);

const generatorJob = ({ schema, make }) => job(options(schema), (params) => [() => make(params)]);

export const jobs = {
  ...Object.fromEntries(
    [...estimatorClasses]
      .filter(([, Class]) => Class._definition.role !== "composite")
      .map(([type, Class]) => [type, estimatorJob(Class)]),
  ),
  ...Object.fromEntries(Object.entries(generators).map(([name, made]) => [name, generatorJob(made)])),
  wrappers: wrapperJob,
  metrics: metricJob,
  splits: splitJob,
  "leave-one-out": leftOutJob,
  numbers: numberJob,
  blocks: blockJob,
  moments: momentJob,
  "kernel formulas": formulaJob,
};
