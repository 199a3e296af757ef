import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { assertClose, plain } from "../support/reference.js";
import { normalRows, smoothTarget } from "../support/ridge.js";

const { decisionSurface, KernelRidge, KernelRidgeClassifier, PCA, Pipeline, StandardScaler } = ks;

const GRID = { x: [-2, 3], y: [-1, 1.5], width: 9, height: 6 };
const FLAT = { origin: [0, 0], xAxis: [1, 0], yAxis: [0, 1] };
const rbf = { kernel: "rbf", gamma: 0.7 };
const KERNELS = [
  rbf,
  { kernel: "rbf", gamma: 1e-6 },
  { kernel: "rbf", gamma: 300 },
  { kernel: "laplacian", gamma: 0.7 },
  { kernel: "linear" },
  ...[0, 1, 3, 6].map((degree) => ({ kernel: "poly", gamma: 0.2, degree })),
  { kernel: "sigmoid", gamma: 0.1, coef0: 0 },
  { kernel: (A, B) => ks.kernelMatrix(A, B, rbf) },
];

const labelsOf = (X, classes) => X.map((row) => "abcd"[Math.floor(Math.abs(3 * row[0] + row[1])) % classes]);

/** The surface must hold what the model says of each point of the grid. */
function assertMatchesModel(model, grid, { tolerance = 1e-12, values } = {}) {
  const { origin, xAxis, yAxis } = grid.plane ?? FLAT;
  const [xs, ys] = [plain(ks.linspace(...grid.x, grid.width)), plain(ks.linspace(...grid.y, grid.height))];
  const points = ys.flatMap((t) =>
    xs.map((s) => plain(origin).map((at, k) => at + s * xAxis[k] + t * yAxis[k])),
  );
  const method = model._role === "regressor" ? "predict" : "decisionFunction";
  const want = plain(values ? values(points) : model[method](points));
  const surfaces = decisionSurface(model, grid);
  assert.equal(Array.isArray(surfaces), Array.isArray(want[0]));
  const got = [surfaces].flat();
  assert.equal(got.length, want[0].length ?? 1);
  got.forEach((surface, k) => {
    assert.deepEqual([surface.rows, surface.cols], [grid.height, grid.width]);
    assertClose(
      surface.data,
      want.map((value) => value[k] ?? value),
      tolerance,
      JSON.stringify(model.params),
    );
  });
}

test("the grid includes both ends, and row 0 is the lowest y", () => {
  const model = new ks.LinearRegression().fit(
    [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
    [0, 1, 10],
  );
  const surface = decisionSurface(model, { x: [1, 3], y: [0, 2], width: 3, height: 2 });
  assertClose(
    surface,
    [
      [1, 2, 3],
      [21, 22, 23],
    ],
    1e-14,
  );
});

test("every kernel gives the model's values, for a regressor and for any number of classes", () => {
  const X = normalRows(41, 2, 1);
  for (const kernel of KERNELS) {
    assertMatchesModel(new KernelRidge(kernel).fit(X, smoothTarget(X)), GRID);
    for (const classes of [2, 3]) {
      const y = labelsOf(X, classes);
      assertMatchesModel(new KernelRidgeClassifier({ ...kernel, coding: "zero-one" }).fit(X, y), GRID);
      assertMatchesModel(new ks.SVC(kernel).fit(X, y), GRID);
    }
  }
});

test("so does every other model with a kernel, and a search", () => {
  const X = normalRows(60, 2, 2);
  const behind = (step) => new Pipeline([new StandardScaler(), step, new ks.LogisticRegression()]);
  for (const classes of [2, 4]) {
    for (const model of [
      new ks.KernelLogisticRegression(rbf),
      behind(new ks.KernelFeatures(rbf)),
      behind(new ks.Nystroem({ ...rbf, nComponents: 10 })),
      behind(new ks.RBFSampler()),
      behind(new ks.PolynomialFeatures()),
      new ks.GridSearchCV(behind(new ks.KernelFeatures()), { gamma: [0.1, 1] }, { cv: 2 }),
    ]) {
      assertMatchesModel(model.fit(X, labelsOf(X, classes)), GRID);
    }
  }
  for (const model of [
    new ks.SVR(),
    new ks.SVR({ epsilon: 100 }),
    ...["rbf", "matern"].map(
      (kernel) => new ks.GaussianProcessRegressor({ kernel, noiseVariance: 0.1, normalizeY: true }),
    ),
  ]) {
    assertMatchesModel(model.fit(X, smoothTarget(X)), GRID);
  }
});

test("a one-versus-one SVC still has a surface for each class", () => {
  const X = normalRows(60, 2, 2);
  const [ovo, ovr] = ["ovo", "ovr"].map((decisionFunctionShape) =>
    new ks.SVC({ decisionFunctionShape }).fit(X, labelsOf(X, 4)),
  );
  assertMatchesModel(ovo, GRID, { values: (points) => ovr.decisionFunction(points) });
});

test("any size of grid and any number of rows will do", () => {
  const X = normalRows(530, 2, 3);
  for (const kernel of [rbf, { kernel: "poly", gamma: 0.2 }, { kernel: "sigmoid", gamma: 0.001 }]) {
    const model = new KernelRidge(kernel).fit(X, smoothTarget(X));
    for (const [width, height] of [
      [1, 1],
      [1, 5],
      [7, 1],
      [261, 9],
      [3, 70],
    ]) {
      assertMatchesModel(model, { ...GRID, width, height }, { tolerance: 1e-11 });
    }
  }
});

test("a plane may lie anywhere among more features, behind scalers and projections", () => {
  const X = normalRows(50, 5, 4).map((row) => row.map((value, j) => value * (1 + j / 2) + j));
  const { mean, components } = new PCA({ nComponents: 2 }).fit(X);
  const [first, second] = plain(components);
  const [origin, oblique] = normalRows(2, 5, 5);
  const planes = [
    { origin: mean, xAxis: first, yAxis: second },
    { origin, xAxis: [0, 2, 0, -1, 0], yAxis: [0, 0, 0, 0, 0.5] },
    { origin, xAxis: first, yAxis: oblique },
    { origin, xAxis: first, yAxis: first },
    { origin, xAxis: [0, 0, 0, 0, 0], yAxis: second },
  ];
  for (const before of [[], [new StandardScaler()], [new StandardScaler(), new PCA({ nComponents: 3 })]]) {
    for (const kernel of KERNELS) {
      const model = new Pipeline([...before, new KernelRidgeClassifier(kernel)]).fit(X, labelsOf(X, 3));
      for (const plane of planes) assertMatchesModel(model, { ...GRID, plane }, { tolerance: 1e-10 });
    }
  }
});

test("a surface far from the origin is the one near it", () => {
  const near = normalRows(30, 2, 6).map((row) => row.map((value) => Math.round(64 * value) / 64));
  const far = near.map(([s, t]) => [s + 1.7e9, t - 4e11]);
  const y = smoothTarget(near);
  const grid = { x: [-2, 2], y: [-1, 1], width: 9, height: 5 };
  const moved = { ...grid, x: grid.x.map((s) => s + 1.7e9), y: grid.y.map((t) => t - 4e11) };
  for (const kernel of [rbf, { kernel: "laplacian", gamma: 0.7 }]) {
    const model = new KernelRidge(kernel);
    assertClose(decisionSurface(model.fit(far, y), moved), decisionSurface(model.fit(near, y), grid), 1e-13);
  }
});

test("a polynomial surface stays accurate near the data, however large it grows elsewhere", () => {
  const X = normalRows(30, 2, 7);
  for (const degree of [12, 16, 17]) {
    const model = new KernelRidge({ kernel: "poly", gamma: 0.05, degree }).fit(X, smoothTarget(X));
    const { data } = decisionSurface(model, { x: [0, 1], y: [-1, 999], width: 2, height: 1001 });
    const points = [-1, 0, 1].flatMap((t) => [0, 1].map((s) => [s, t]));
    assertClose(data.subarray(0, 6), model.predict(points), 1e-12);
  }
});

const X = normalRows(9, 2, 1);
const fitted = (options, rows = X) => new KernelRidge(options).fit(rows, smoothTarget(rows));
for (const [name, model, options, code, message] of [
  ["no model", undefined, GRID, "invalid-input", /Give a fitted model/],
  ["an unfitted model", new KernelRidge(), GRID, "not-fitted", /Call fit/],
  ["a transformer", new PCA().fit(X), GRID, "not-supported", /transformer/],
  [
    "a transformer that is not affine",
    new ks.PolynomialFeatures().fit(X),
    GRID,
    "not-supported",
    /transformer/,
  ],
  [
    "a precomputed kernel",
    fitted({ kernel: "precomputed" }, [
      [2, 1],
      [1, 2],
    ]),
    GRID,
    "not-supported",
    /precomputed/,
  ],
  ["a missing range", fitted(rbf), { x: [0, 1] }, "invalid-option", /y.*\[min, max\]/],
  ["a reversed range", fitted(rbf), { ...GRID, x: [1, 0] }, "invalid-option", /x.*min below max/],
  [
    "a range that overflows",
    fitted(rbf),
    { ...GRID, x: [-1e308, 1e308] },
    "invalid-option",
    /x.*\[min, max\]/,
  ],
  ["no columns", fitted(rbf), { ...GRID, width: 0 }, "invalid-option", /width.*0/],
  ["too many rows", fitted(rbf), { ...GRID, height: 1e6 }, "invalid-option", /height.*4,?096/],
  [
    "three features and no plane",
    fitted(rbf, normalRows(9, 3, 1)),
    GRID,
    "shape-mismatch",
    /3 features.*plane/,
  ],
  [
    "a short axis",
    fitted(rbf),
    { ...GRID, plane: { ...FLAT, xAxis: [1] } },
    "shape-mismatch",
    /plane\.xAxis has 1/,
  ],
  ["values that overflow", fitted({ kernel: "poly" }), { ...GRID, x: [0, 1e200] }, "overflow", /overflowed/],
]) {
  test(`decisionSurface: ${name} gets a clear error`, () => {
    assert.throws(() => decisionSurface(model, options), { name: "KernelscopeError", code, message });
  });
}
