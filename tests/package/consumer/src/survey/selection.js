// Splits, searches, curves and experiments.

const EXPERIMENT = {
  kernelscope: 1,
  data: { generator: "moons", noise: 0.3 },
  split: { testSize: 0.25, randomState: 1 },
  steps: [{ type: "StandardScaler" }, { type: "SVC", kernel: "rbf" }],
  search: { grid: { C: [1, 10], gamma: { geomspace: [0.01, 10, 4] } } },
};

const summary = (search, { X, y }) => [search.results, search.tied, search.bestParams, search.score(X, y)];

export function* selectionCases(ks) {
  const [wine, diabetes] = [ks.loadDataset("wine"), ks.loadDataset("diabetes")];
  const { X, y } = wine;
  const moons = ks.makeMoons({ nSamples: 151, noise: 0.3, randomState: 2 });
  const scaled = (model) => new ks.Pipeline([new ks.StandardScaler(), model]);
  const shuffled = { nSplits: 4, shuffle: true, randomState: 7 };
  const cv = new ks.StratifiedKFold(shuffled);
  yield ["folds", () => [[...cv.split(X, y)], [...new ks.KFold(shuffled).split(X)]]];
  const groups = Array.from(y, (_, row) => (row * row) % 23);
  yield [
    "folds of groups",
    () =>
      [new ks.GroupKFold(), new ks.StratifiedGroupKFold(shuffled), new ks.PredefinedSplit(groups)].map(
        (folds) => [...folds.split(X, y, groups)],
      ),
  ];
  yield [
    "other folds",
    () =>
      [
        ks.ShuffleSplit,
        ks.StratifiedShuffleSplit,
        ks.GroupShuffleSplit,
        ks.RepeatedKFold,
        ks.RepeatedStratifiedKFold,
        ks.LeaveOneGroupOut,
        ks.TimeSeriesSplit,
      ].map((Folds) => [...new Folds().split(X, y, groups)]),
  ];
  yield [
    "leave-one-out",
    () =>
      [new ks.Ridge(), new ks.KernelRidge({ kernel: "rbf" })].map((model) =>
        ks.crossValPredict(model, moons.X, moons.y, { cv: new ks.LeaveOneOut() }),
      ),
  ];
  yield ["report", () => ks.classificationReport(y, ks.crossValPredict(new ks.SVC(), X, y))];
  yield [
    "paired test",
    () => {
      const { testScore, trainScore } = ks.crossValidate(new ks.SVC(), X, y, { cv, returnTrainScore: true });
      return ks.correctedTTest(trainScore, testScore, { trainSize: 3, testSize: 1 });
    },
  ];

  const [C, alpha, gamma] = [ks.geomspace(0.1, 100, 4), ks.geomspace(1e-4, 10, 12), ks.geomspace(0.01, 1, 3)];
  const searches = {
    SVC: [scaled(new ks.SVC()), { C, gamma }, "f1_macro", wine],
    "SVC with no scaler": [new ks.SVC(), { C, gamma }, "roc_auc", moons],
    KernelRidge: [scaled(new ks.KernelRidge({ kernel: "rbf" })), { alpha, gamma }, "r2", diabetes],
    Ridge: [new ks.Ridge(), { alpha }, "neg_root_mean_squared_error", diabetes],
    ElasticNet: [scaled(new ks.ElasticNet()), { alpha }, "neg_mean_absolute_error", diabetes],
    LogisticRegression: [scaled(new ks.LogisticRegression()), { C }, "neg_log_loss", wine],
    KernelLogisticRegression: [new ks.KernelLogisticRegression(), { C, gamma }, "neg_log_loss", moons],
    DescentLogisticRegression: [
      new ks.DescentLogisticRegression(),
      { learningRate: [0.1, 1], l1: [0, 0.01] },
      "neg_log_loss",
      moons,
    ],
  };
  for (const [name, [model, grid, scoring, data]] of Object.entries(searches)) {
    const search = new ks.GridSearchCV(model, grid, { cv: 3, scoring });
    yield [`grid search of ${name}`, () => summary(search.fit(data.X, data.y), data)];
    yield [
      `grid search of ${name} on workers`,
      async () => summary(await search.fitAsync(data.X, data.y, { workers: 2 }), data),
    ];
    const sampleWeight = Array.from(data.y, (_, row) => (row % 4) / 2);
    yield [
      `weighted grid search of ${name}`,
      () => summary(search.fit(data.X, data.y, { sampleWeight }), data),
    ];
  }

  yield ["one fit and its predictions", () => scaled(new ks.SVC()).fit(X, y).decisionFunction(X)];
  yield [
    "one fit and its predictions on workers",
    async () => {
      const signal = new AbortController().signal;
      const model = await ks.fitAsync(scaled(new ks.SVC()), X, y, { workers: 2 });
      return ks.predictAsync(model, X, { method: "decisionFunction", signal });
    },
  ];

  const svc = scaled(new ks.SVC());
  const ranges = { C: { loguniform: [0.01, 100] }, gamma: { uniform: [0.001, 0.5] } };
  yield [
    "random search",
    () => summary(new ks.RandomizedSearchCV(svc, ranges, { nIter: 8, randomState: 3, cv }).fit(X, y), wine),
  ];
  const grids = [
    { C, gamma },
    { standardscaler: ["passthrough"], svc: [new ks.RidgeClassifier()], alpha },
  ];
  const halving = new ks.HalvingGridSearchCV(svc, grids, { cv: 3, refit: "one-standard-error" });
  yield ["halving of grids", async () => summary(await halving.fitAsync(X, y, { workers: 2 }), wine)];
  const bayes = new ks.BayesSearchCV(svc, ranges, { nIter: 10, cv: 3 });
  yield ["Bayesian search", async () => summary(await bayes.fitAsync(X, y, { workers: 2 }), wine)];
  yield [
    "halving of draws",
    () => summary(new ks.HalvingRandomSearchCV(svc, ranges, { cv: 3 }).fit(X, y), wine),
  ];
  yield ["nested search", () => ks.crossValScore(new ks.GridSearchCV(svc, { C }, { cv: 3 }), X, y, { cv })];
  yield [
    "validationCurve",
    () => ks.validationCurve(svc, X, y, { paramName: "gamma", paramRange: gamma, cv }),
  ];
  yield [
    "learningCurve",
    () => ks.learningCurve(new ks.Ridge(), diabetes.X, diabetes.y, { trainSizes: [0.3, 0.6, 1], cv: 3 }),
  ];
  yield [
    "permutationTestScore",
    () => ks.permutationTestScore(svc, X, y, { nPermutations: 5, randomState: 4, cv }),
  ];
  yield [
    "runExperiment",
    async () => {
      const { scores, search, warnings } = await ks.runExperiment(EXPERIMENT);
      return [scores, search.bestParams, search.bestScore, warnings];
    },
  ];
  yield ["toPython", () => ks.toPython(EXPERIMENT)];
}
