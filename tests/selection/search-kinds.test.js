// Lists of grids, whole steps, idle parameters, several metrics, the simplest winner, and halving.
import assert from "node:assert/strict";
import { test } from "node:test";
import { applies } from "../../js/core/schema.js";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import * as ks from "../../js/index.js";
import { halvingSchedule } from "../../js/selection/halving-plan.js";
import { JOURNAL, Journal } from "../../js/selection/journal.js";
import { answers, dataFor, makers } from "../support/estimators.js";
import { camelKeys, plain, testReference } from "../support/reference.js";
import { warningCodes } from "../support/ridge.js";

const { GridSearchCV, HalvingGridSearchCV, HalvingRandomSearchCV, Pipeline, StandardScaler, SVC } = ks;
const moons = ks.makeMoons({ nSamples: 180, noise: 0.3, randomState: 1 });
const scaled = (model) => new Pipeline([new StandardScaler(), model]);
const wide = { C: ks.geomspace(0.1, 100, 4), gamma: ks.geomspace(0.03, 30, 4) };
const CLASSES = { ...ks };
const OPTIONS = {
  KernelRidge: { kernel: "rbf" },
  LogisticRegression: { tol: 1e-12 },
  ElasticNet: { tol: 1e-13, maxIter: 100_000 },
};

testReference("search_kind", (_, { X, y, XTest, yTest }, { params: { search, model, grids, options } }) => {
  const step = (name) => (name in CLASSES ? new CLASSES[name](OPTIONS[name]) : name);
  const space = grids.map((entries) =>
    Object.fromEntries(entries.map(([key, values]) => [key, key.includes("__") ? values : values.map(step)])),
  );
  const fitted = new CLASSES[search](scaled(step(model)), space, { cv: 3, ...camelKeys(options) }).fit(X, y);
  const column = (read) => fitted.results.map(read);
  const columns = ["score", ...Object.keys(fitted.results[0].metrics ?? {})].flatMap((name) =>
    Object.entries({
      mean_test: "meanScore",
      std_test: "stdScore",
      rank_test: "rank",
      mean_train: "meanTrainScore",
      std_train: "stdTrainScore",
    }).map(([theirs, ours]) => [
      `${theirs}_${name}`,
      column((result) => (result.metrics?.[name] ?? result)[ours]),
    ]),
  );
  return {
    ...Object.fromEntries(columns),
    iter: column(({ iter }) => iter),
    n_resources: column(({ nResources }) => nResources),
    best_index: fitted.bestIndex,
    test_score: fitted.score(XTest, yTest),
  };
});

test("candidates that differ only in an idle parameter are fitted once", (t) => {
  const fit = t.mock.method(SVC.prototype, "fit");
  const grid = { kernel: ["linear", "rbf"], gamma: [0.1, 1, 10], degree: [2, 3] };
  const { results } = new GridSearchCV(scaled(new SVC()), grid, { cv: 2, refit: false }).fit(
    moons.X,
    moons.y,
  );
  assert.equal(fit.mock.callCount(), (1 + 3) * 2);
  for (const { params, foldScores } of results) {
    assert.deepEqual(
      plain(foldScores),
      plain(ks.crossValScore(scaled(new SVC(params)), moons.X, moons.y, { cv: 2 })),
    );
  }
});

test("a parameter that its schema calls idle changes no answer", () => {
  let tried = 0;
  for (const [type, { _definition }] of estimatorClasses) {
    const entries = Object.entries(_definition.schema);
    const conditions = new Set(entries.flatMap(([, { when = {} }]) => Object.keys(when)));
    const settings = [...conditions].flatMap((name) =>
      (_definition.schema[name].choices ?? [true, false]).map((value) => ({ [name]: value })),
    );
    for (const setting of settings.filter(({ kernel }) => kernel !== "precomputed")) {
      const model = makers[type]().clone(setting);
      const { X, y } = dataFor(model, { rows: 12, cols: 2 });
      const said = (one) =>
        answers(
          one.fit(
            X.map((row) => row.map(Math.abs)),
            y,
          ),
          X.map((row) => row.map(Math.abs)),
        );
      for (const [name, param] of entries.filter(([, one]) => !applies(one, model.params))) {
        const other = [2, 2.5, 0.25, true, false].find(
          (value) => param.accepts(value) && value !== model.params[name],
        );
        if (other === undefined) continue;
        assert.deepEqual(
          said(model.clone({ [name]: other })),
          said(model),
          `${type}: ${name} with ${JSON.stringify(setting)}`,
        );
        tried++;
      }
    }
  }
  assert.ok(tried > 50);
});

test("a search over whole steps refits, saves and runs on workers like any other", async () => {
  const logistic = new ks.KernelLogisticRegression({ kernel: "rbf" });
  const grids = [{ kernel: ["linear"] }, { svc: [logistic], standardscaler: ["passthrough"], C: [10, 100] }];
  const search = new GridSearchCV(scaled(new SVC()), grids, { cv: 3 }).fit(moons.X, moons.y);
  assert.equal(search.bestParams.svc, logistic);
  assert.throws(() => logistic.predict(moons.X), { code: "not-fitted" });
  assert.deepEqual(Object.keys(search.bestEstimator.namedSteps), ["kernellogisticregression"]);
  const restored = ks.modelFromJSON(JSON.stringify(search));
  assert.deepEqual(restored.predictProba(moons.X), search.predictProba(moons.X));
  assert.deepEqual([restored.results, restored.times], [search.results, null]);
  assert.deepEqual((await search.clone().fitAsync(moons.X, moons.y, { workers: 2 })).results, search.results);
});

test("training scores and other metrics change no score, and times are kept apart", () => {
  const fit = (options) => new GridSearchCV(scaled(new SVC()), wide, options).fit(moons.X, moons.y);
  const usual = fit({ scoring: "roc_auc" });
  const full = fit({ scoring: { hits: "accuracy", area: "roc_auc" }, refit: "area", returnTrainScore: true });
  const scores = ({ results }) => results.map(({ foldScores, rank }) => [foldScores, rank]);
  assert.deepEqual(scores(full), scores(usual));
  assert.deepEqual(scores({ results: full.results.map(({ metrics }) => metrics.hits) }), scores(fit()));
  assert.deepEqual(ks.modelFromJSON(JSON.stringify(full)).results, full.results);
  assert.equal(full.times.length, 16);
  assert.ok(full.times.every(({ fitTimes, meanFitTime }) => fitTimes.length === 5 && meanFitTime > 0));
  assert.doesNotMatch(JSON.stringify([full, full.results]), /time/i);
});

test("a second metric that is undefined is NaN with a warning, and fails no candidate", () => {
  const X = Array.from({ length: 9 }, (_, i) => [i]);
  const options = { cv: 3, scoring: ["roc_auc", "accuracy"], refit: "accuracy" };
  const search = new GridSearchCV(new SVC(), { C: [1] }, options).fit(X, [0, 0, 0, 0, 0, 0, 0, 1, 1]);
  const [{ metrics, error, meanScore }] = search.results;
  assert.deepEqual(
    [metrics.roc_auc.meanScore, error, meanScore],
    [Number.NaN, null, metrics.accuracy.meanScore],
  );
  assert.match(search.warnings.map(({ message }) => message).join(), /roc_auc is NaN/);
});

test("repeating the folds does not narrow the standard error", () => {
  // Two folds that lie 0.1 from their mean leave it a standard error of 0.07 or more, however often they are repeated.
  for (const nRepeats of [1, 50]) {
    let fold = 0;
    const scoring = ({ params }) => ({ 1: 0.69, 2: 0.74, 3: 0.8 })[params.C] + (fold++ % 2 ? 0.1 : -0.1);
    const options = {
      cv: new ks.RepeatedKFold({ nSplits: 2, nRepeats }),
      scoring,
      refit: "one-standard-error",
    };
    const search = new GridSearchCV(new SVC(), { C: [1, 2, 3] }, options).fit(moons.X, moons.y);
    assert.deepEqual(search.bestParams, { C: 2 });
  }
});

test("the one-standard-error rule takes the simplest of the winner's kind", () => {
  // The best has a standard error of 0.1.
  const pick = (model, grid, meanOf) => {
    let fold = 0;
    const scoring = ({ params }) => meanOf(params) + (fold++ % 2 ? 0.1 : -0.1);
    return new GridSearchCV(model, grid, { cv: 2, scoring, refit: "one-standard-error" }).fit(
      moons.X,
      moons.y,
    );
  };
  const falling = (value) => ({ 1: 0.69, 2: 0.71, 3: 0.8, 4: 0.71, 5: 0.69 })[value];
  const values = [1, 2, 3, 4, 5];
  const low = pick(new SVC(), { C: values }, ({ C }) => falling(C));
  assert.deepEqual([low.bestParams, low.tied, low.bestEstimator.params.C], [{ C: 2 }, [2], 2]);
  assert.deepEqual(
    pick(new ks.RidgeClassifier(), { alpha: values }, ({ alpha }) => falling(alpha)).bestParams,
    { alpha: 4 },
  );
  const byKernel = ({ C, kernel }) => (kernel === "linear" ? falling(C) : 0.75);
  const kinds = pick(new SVC(), { kernel: ["rbf", "linear"], gamma: [2, 1], C: values }, byKernel);
  assert.deepEqual(kinds.bestParams, { kernel: "linear", gamma: 2, C: 2 });
  assert.deepEqual(warningCodes(pick(new SVC(), { kernel: ["rbf", "linear"] }, () => 1)), [
    "nothing-simpler",
  ]);
});

test("halving ranks by round first, so the winner is first though an early score was higher", () => {
  const scoring = ({ params }, X) => params.C / 100 + 10 / X.rows;
  const search = new HalvingGridSearchCV(new SVC(), { C: ks.linspace(1, 9, 9) }, { scoring }).fit(
    moons.X,
    moons.y,
  );
  assert.deepEqual(
    [search.nCandidates, search.nResources, search.nIterations],
    [[9, 3, 1], [20, 60, 180], 3],
  );
  assert.ok(search.results[0].meanScore > search.bestScore);
  const ranked = search.results.toSorted((a, b) => a.rank - b.rank);
  assert.deepEqual([ranked[0].params, search.bestIndex], [{ C: 9 }, 12]);
  assert.deepEqual(
    ranked.map(({ iter }) => iter),
    [2, 1, 1, 1, ...Array(9).fill(0)],
  );
  assert.equal(halvingSchedule(243, { factor: 3, least: 1, most: 243 }).length, 6);
});

test("no early round is empty or lacks a class", () => {
  const y = Array.from(moons.y, (label, row) => (row < 6 ? 2 : label));
  const sampleWeight = y.map((_, row) => row % 2);
  const options = { cv: 3, minResources: 1, scoring: "roc_auc_ovr" };
  const search = new HalvingGridSearchCV(new SVC(), wide, options);
  const curve = ks.makeCurve({ nSamples: 60 });
  for (const { results } of [
    search.clone().fit(moons.X, y),
    search.clone().fit(moons.X, y, { sampleWeight }),
    new HalvingGridSearchCV(new ks.SVR(), wide, { minResources: 1 }).fit(curve.X, curve.y),
  ]) {
    assert.deepEqual(
      results.filter(({ error, meanScore }) => error || Number.isNaN(meanScore)),
      [],
    );
  }
});

test("a parameter can be the resource", () => {
  const options = { resource: "epochs", minResources: 5, maxResources: 50 };
  const model = new ks.DescentLogisticRegression();
  const search = new HalvingRandomSearchCV(model, { learningRate: { loguniform: [0.01, 1] } }, options);
  const { nResources, nCandidates, bestEstimator } = search.fit(moons.X, moons.y);
  assert.deepEqual([nResources, nCandidates, bestEstimator.params.epochs], [[5, 15, 45], [10, 4, 2], 45]);
});

test("a search in rounds counts all its fits, and resumes after a cancel to the same bits", async () => {
  const search = new HalvingGridSearchCV(scaled(new SVC()), wide, { cv: 3 });
  const { results } = search.clone().fit(moons.X, moons.y);
  const [journal, stopper, seen] = [new Journal(), new AbortController(), []];
  const run = (options) => search.fitAsync(moons.X, moons.y, { ...options, [JOURNAL]: journal.rewind() });
  const stopInSecondRound = ({ done }) => done > 16 * 3 && stopper.abort();
  await assert.rejects(run({ workers: 0, signal: stopper.signal, onProgress: stopInSecondRound }), {
    name: "AbortError",
  });
  await run({ workers: 2, onProgress: ({ done, total }) => seen.push([done, total]) });
  assert.deepEqual(search.results, results);
  const total = results.length * 3;
  assert.deepEqual(
    [seen[0], seen.at(-1)],
    [
      [16 * 3, total],
      [total, total],
    ],
  );
});

test("mistakes are refused with the remedy", () => {
  const model = scaled(new SVC());
  const many = { C: ks.linspace(1, 2, 300), gamma: ks.linspace(1, 2, 300) };
  const halve = (options, grid = wide) => new HalvingGridSearchCV(model, grid, options).fit(moons.X, moons.y);
  for (const [run, message] of [
    [() => new GridSearchCV(model, []), /or a list of them/],
    [
      () => new GridSearchCV(model, { svc: ["passthrough"] }),
      /svc is set to "passthrough". Give an estimator\./,
    ],
    [
      () => new GridSearchCV(model, { svc: [new SVC(), new ks.RidgeClassifier()], C: [1] }),
      /RidgeClassifier lacks.*list of grids/,
    ],
    [
      () => new GridSearchCV(model, wide, { scoring: ["accuracy", "f1"] }),
      /must name the metric.*"accuracy" or "f1"/,
    ],
    [() => new GridSearchCV(model, wide, { refit: "one-se" }), /"one-standard-error"/],
    [() => new GridSearchCV(model, [many, many]).fit(moons.X, moons.y), /180,000 settings/],
    [() => halve({ cv: 10 }, many), /limit is 1,000,000 fits/],
    [() => halve({ factor: 1 }), /factor is 1/],
    [() => halve({ minResources: 500 }), /at most 180/],
    [() => halve({ maxResources: 500 }), /there are 180 rows/],
    [() => halve({ resource: "C" }), /maxResources must say/],
    [() => halve({ resource: "C", maxResources: 9 }), /both the resource and in the grid/],
    [() => new HalvingRandomSearchCV(model, wide, { minResources: "exhaust" }), /both "exhaust"/],
  ]) {
    assert.throws(run, { name: "KernelscopeError", message });
  }
});
