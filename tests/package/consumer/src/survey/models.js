// Every estimator, on each of its solvers and kernels, through every method that it has.

const KERNELS = ["linear", "poly", "rbf", "laplacian", "sigmoid"].map((kernel) => ({ kernel, gamma: 0.02 }));
const POSITIVE_KERNELS = KERNELS.slice(0, -1);

const CLASSIFIERS = {
  RidgeClassifier: [{}, { coding: "zero-one" }],
  LogisticRegression: [{}, { C: 100, classWeight: "balanced" }],
  DescentLogisticRegression: [{ l1: 0.01 }, { l1: 0.01, l2: 0.1, l1Method: "subgradient" }],
  KernelRidgeClassifier: POSITIVE_KERNELS,
  KernelLogisticRegression: POSITIVE_KERNELS,
  NuSVC: [{ nu: 0.3 }],
  LinearSVC: [{}, { loss: "hinge", classWeight: "balanced" }],
  SVC: [...KERNELS, { C: 100, classWeight: "balanced", decisionFunctionShape: "ovo" }],
};
const REGRESSORS = {
  LinearRegression: [{}],
  Ridge: [{}, { alpha: 1e-8 }],
  ElasticNet: [{ alpha: 0.1 }, { l1Ratio: 1 }],
  // The last is too ill-conditioned for a last bit to stay a last bit.
  KernelRidge: [...KERNELS, { kernel: "rbf", gamma: 1e-4, alpha: 1e-12 }],
  NuSVR: [{ C: 30 }],
  SVR: KERNELS.map((kernel) => ({ ...kernel, C: 30 })),
  GaussianProcessClassifier: [{ kernel: "matern", lengthScale: 3, signalVariance: 20 }, { optimize: true }],
  GaussianProcessRegressor: [
    { kernel: "rbf", normalizeY: true, optimize: true },
    { kernel: "matern", nu: 1.5, lengthScale: 3, optimize: false },
  ],
};
const TRANSFORMERS = {
  StandardScaler: [{}],
  MinMaxScaler: [{}, { featureRange: [-1, 1], clip: true }],
  PolynomialFeatures: [{ degree: 3 }],
  PCA: [{}, { nComponents: 2 }],
  KernelFeatures: [{ kernel: "rbf", gamma: 0.1 }],
  SelectKBest: [{ k: 2 }],
  SimpleImputer: [{ strategy: "mean" }, { strategy: "median" }],
  KernelPCA: [{ kernel: "rbf", nComponents: 3, fitInverseTransform: true }],
  Nystroem: [{ nComponents: 31 }],
  RBFSampler: [{ nComponents: 31 }],
};

/** What a fitted model says through each of its methods. */
function answers(model, X, y, methods) {
  const said = methods
    .filter((name) => model[name])
    .map((name) => model[name](X, ...(name === "score" ? [y] : [])));
  return [...said, model.transform && model.inverseTransform?.(model.transform(X))];
}

function exercise(ks, unfitted, { X, y }) {
  const model = unfitted.clone().fit(X, y);
  const restored = ks.modelFromJSON(JSON.parse(JSON.stringify(model)));
  const methods = ["predict", "decisionFunction", "predictProba", "transform", "score"];
  return [
    model,
    answers(model, X, y, methods),
    answers(restored, X, y, methods),
    unfitted.fitTransform?.(X, y),
  ];
}

/** An odd number of rows, so that every tile has a remainder. */
function scaledRows(ks, name) {
  const { X, y } = ks.loadDataset(name);
  const { XTrain, yTrain } = ks.trainTestSplit(X, y, { testSize: X.rows - 143, randomState: 1 });
  return { X: new ks.StandardScaler().fitTransform(XTrain), y: yTrain };
}

function* compositeCases(ks) {
  const X = [
    [1.5, 0],
    [Number.NaN, 2],
    [0.25, 1],
    [4, 0],
    [2, 2],
    [3.5, 1],
  ];
  yield [
    "ColumnTransformer",
    () =>
      new ks.ColumnTransformer([
        ["numbers", new ks.Pipeline([new ks.SimpleImputer(), new ks.StandardScaler()]), [0]],
        ["levels", new ks.OneHotEncoder(), [1]],
      ]).fitTransform(X),
  ];

  const small = ks.makeMoons({ nSamples: 61, noise: 0.3 });
  const amounts = small.X.toArray().map(([a, b]) => 1 + a * a + b * b);
  for (const [model, y] of [
    [new ks.FixedThresholdClassifier(new ks.LogisticRegression(), { threshold: 0.3 }), small.y],
    [new ks.TunedThresholdClassifierCV(new ks.SVC()), small.y],
    ...["sigmoid", "isotonic"].map((method) => [
      new ks.CalibratedClassifierCV(new ks.SVC(), { method }),
      small.y,
    ]),
    [new ks.TransformedTargetRegressor(new ks.SVR(), { transformer: "log" }), amounts],
  ]) {
    yield [
      JSON.stringify([model.toJSON().type, model.params.method]),
      () => [
        model.fit(small.X, y).predict(small.X),
        ks.decisionSurface(model, { x: [0, 1], y: [0, 1], width: 5, height: 3 }),
      ],
    ];
  }

  const shares = amounts.map((amount) => 1 / amount);
  yield ["calibrationCurve", () => ks.calibrationCurve(small.y, shares, { strategy: "quantile" })];

  const moons = ks.makeMoons({ nSamples: 1501, noise: 0.3, randomState: 0 });
  const plane = { x: [-2, 3], y: [-2, 2], width: 37, height: 29 };
  for (const type of ["SVC", "KernelRidge"]) {
    for (const kernel of ["rbf", "poly"]) {
      const model = new ks.Pipeline([new ks.StandardScaler(), new ks[type]({ kernel, gamma: 1 })]);
      yield [
        `a large ${kernel} ${type} and its surface`,
        () => ks.decisionSurface(model.fit(moons.X, moons.y), plane),
      ];
    }
  }
}

export function* modelCases(ks) {
  const plan = [
    [CLASSIFIERS, "breast-cancer"],
    [CLASSIFIERS, "wine"],
    [REGRESSORS, "diabetes"],
    [TRANSFORMERS, "iris"],
    [{ OneClassSVM: [{ nu: 0.2 }] }, "iris"],
  ];
  for (const [estimators, dataset] of plan) {
    const data = scaledRows(ks, dataset);
    for (const [type, settings] of Object.entries(estimators)) {
      for (const params of settings) {
        yield [
          `${type} ${JSON.stringify(params)} on ${dataset}`,
          () => exercise(ks, new ks[type](params), data),
        ];
      }
    }
  }
  yield* compositeCases(ks);
}
