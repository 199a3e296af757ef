// What is timed. A workload is plain data, so that Python, Node and a browser can each be handed the same one.
import { geomspace } from "../js/index.js";

/**
 * @typedef {object} Workload
 * @property {string} name
 * @property {string} what
 * @property {"gram" | "fit" | "surface" | "search" | "likelihood" | "peak" | "gemm" | "cholesky"} task
 * @property {import("./data.js").DataSpec} data
 * @property {({ type: string } & Record<string, any>)[]} steps
 * @property {Record<string, any[]>} [grid] Its keys are in sorted order, which is how scikit-learn runs them.
 * @property {boolean} [leavesOneOut] The search has a fold for each row, and scores the squared error.
 * @property {number} [peerSteps] scikit-learn does not converge, and is stopped after this many steps a fit. The answer
 *   is then a loss, which must be no higher than its own: the primal objective, or a search's least error.
 * @property {boolean} [halves] The search is by successive halving. Its answer is the first round's scores and the winner's.
 * @property {number} tolerance For the answer, against a peer's: a share of the largest value, or of 1.
 * @property {Targets} [targets]
 * @property {boolean} [sharedInNumPy] peers/shared_work.py has it.
 * @property {Workload["steps"]} [builtIn] The same work with a named kernel.
 * @property {boolean} [large] Runs in Node and natively only.
 * @property {boolean} [slow] Runs only by name or with --slow.
 *
 * @typedef {object} Targets
 * @property {number} [native] scikit-learn's time over ours.
 * @property {number} [js] The JavaScript peer's time over ours.
 * @property {number} [builtIn] The named kernel's time over the formula's.
 * @property {number} [workers] One worker's time over two's.
 * @property {number} [share] Of the multiply-add peak.
 * @property {number} [coreBytes] At most, for the wasm memory.
 * @property {number} [processBytes] At most, for the whole process.
 */

const MEGABYTE = 1e6;
/** A direct solve: only rounding differs. */
const DIRECT = 1e-8;
/** Both sides run Newton's method until the gradient vanishes. */
const NEWTON = 1e-5;
/** Both sides stop SMO at their default `tol` of 1e-3, at different points. */
const SMO = 1e-2;
/** A mean accuracy: at that `tol`, a few held-out rows may fall on the other side. */
const FEW_ROWS = 5e-3;

const SCALER = { type: "StandardScaler" };
/** @param {object} [params] */
const ridge = (params) => ({ type: "KernelRidge", kernel: "rbf", gamma: 1 / 30, alpha: 0.1, ...params });
/** @param {object} [params] */
const svc = (params) => ({ type: "SVC", kernel: "rbf", C: 10, gamma: 1 / 30, ...params });

/** @type {(n: number, d?: number) => Workload["data"]} */
const wave = (n, d = 30) => ({ kind: "wave", n, d });
/** @type {(n: number, classes?: number) => Workload["data"]} */
const sectors = (n, classes = 2) => ({ kind: "sectors", n, d: 30, classes });
/** @type {(n: number) => Workload["data"]} */
const moons = (n) => ({ kind: "moons", n, d: 2 });
/** @type {(n: number, scaled?: boolean) => Workload["data"]} */
const cancer = (n, scaled = true) => ({ kind: "breast-cancer", n, d: 30, scaled });

/** @type {(low: number, high: number, count: number) => number[]} */
const span = (low, high, count) => [...geomspace(low, high, count)];
const SVC_GRID = { C: span(0.1, 1000, 10), gamma: span(1e-4, 1, 10) };

/** The packed triangle of a Cholesky fit, and a constant. @param {number} n */
const ridgeBytes = (n) => 5 * n * n + 8 * MEGABYTE;
/** The default row cache of 200 MiB, and room for the rows themselves. */
const SVM_BYTES = 250 * MEGABYTE;

/**
 * @param {Workload["task"]} task
 * @param {number} tolerance
 * @returns {(name: string, what: string, data: Workload["data"], steps: Workload["steps"], more?: Partial<Workload>) => Workload}
 */
const rowsOf = (task, tolerance) => (name, what, data, steps, more) => ({
  name,
  what,
  task,
  data,
  steps,
  tolerance,
  ...more,
});
const gram = rowsOf("gram", 1e-12);
const directFit = rowsOf("fit", DIRECT);
const newtonFit = rowsOf("fit", NEWTON);
const smoFit = rowsOf("fit", SMO);
const surface = rowsOf("surface", DIRECT);
const directSearch = rowsOf("search", DIRECT);
const smoSearch = rowsOf("search", FEW_ROWS);

const HEADLINE = [
  gram(
    "gram",
    "RBF `kernelMatrix`, n=2000, d=30",
    wave(2000),
    [{ type: "kernel", kernel: "rbf", gamma: 1 / 30 }],
    {
      targets: { native: 1.5, js: 15 },
    },
  ),
  directFit("ridge", "RBF `KernelRidge`, n=2000, d=30", wave(2000), [ridge()], {
    targets: { native: 1.3, js: 10, coreBytes: ridgeBytes(2000) },
  }),
  smoFit("svc-2d", "RBF `SVC`, 5000 noisy moons", moons(5000), [svc({ gamma: 1 })], {
    targets: { native: 6, js: 5 },
  }),
  smoFit("svc-30d", "RBF `SVC`, n=5000, d=30", sectors(5000), [svc()], { targets: { native: 4, js: 5 } }),
  directSearch(
    "descent-grid",
    "5 rates, 5 l1, 5 folds, 500 epochs; 455 x 30",
    cancer(455),
    [{ type: "DescentLogisticRegression" }],
    {
      grid: { l1: span(1e-4, 1, 5), learningRate: span(1e-3, 1, 5) },
      targets: { native: 5 },
      sharedInNumPy: true,
    },
  ),
  directSearch("ridge-grid", "20 alphas, 10 gammas, 5 folds; n=1000, d=10", wave(1000, 10), [ridge()], {
    grid: { alpha: span(1e-3, 10, 20), gamma: span(1e-3, 1, 10) },
    targets: { native: 13, workers: 1.7 },
    sharedInNumPy: true,
  }),
  directSearch("leave-one-out", "3 alphas, 2 gammas, a fold a row; n=200, d=10", wave(200, 10), [ridge()], {
    grid: { alpha: span(1e-2, 1, 3), gamma: span(1e-2, 0.1, 2) },
    leavesOneOut: true,
    targets: { native: 5 },
  }),
  directSearch("halving", "Halving of 9 alphas, 9 gammas, 5 folds; n=1620, d=10", wave(1620, 10), [ridge()], {
    grid: { alpha: span(1e-3, 10, 9), gamma: span(1e-3, 1, 9) },
    halves: true,
    targets: { native: 5 },
  }),
  smoSearch("svc-grid", "10 C, 10 gammas, 5 folds; breast cancer", cancer(569), [svc()], {
    grid: SVC_GRID,
    targets: { native: 28, js: 30 },
  }),
  surface("surface-256", "`KernelRidge` and a 256 x 256 surface, n=256", moons(256), [ridge({ gamma: 5 })], {
    targets: { native: 40 },
    sharedInNumPy: true,
  }),
  surface("surface-1000", "The same, n=1000", moons(1000), [ridge({ gamma: 5 })], {
    targets: { native: 20 },
    sharedInNumPy: true,
  }),
];

const GENERAL = [
  directFit("ridge-odd", "n=1999, d=31: no multiple of a tile", wave(1999, 31), [ridge()]),
  directFit("ridge-scaler", "Behind a `StandardScaler`, n=2000", wave(2000), [SCALER, ridge()]),
  directFit("ridge-poly", "Cubic kernel, n=2000", wave(2000), [
    ridge({ kernel: "poly", degree: 3, coef0: 1 }),
  ]),
  directFit("ridge-laplacian", "Laplacian kernel, n=2000", wave(2000), [ridge({ kernel: "laplacian" })]),
  directFit("ridge-wide", "gamma=1e-6, n=2000", wave(2000), [ridge({ gamma: 1e-6 })]),
  directFit("ridge-narrow", "gamma=10, where values underflow; n=2000", wave(2000), [ridge({ gamma: 10 })]),
  directFit("ridge-small-alpha", "alpha=1e-4; n=2000", wave(2000), [ridge({ alpha: 1e-4 })], {
    targets: { native: 1.3, coreBytes: ridgeBytes(2000) },
  }),
  directFit(
    "ridge-moons",
    "alpha=1e-4 on 2000 moons, which is ill-conditioned",
    moons(2000),
    [ridge({ gamma: 1, alpha: 1e-4 })],
    { targets: { native: 1.3 } },
  ),
  directFit("ridge-sigmoid", "Sigmoid kernel, which is indefinite; n=1500", wave(1500), [
    ridge({ kernel: "sigmoid", coef0: 1 }),
  ]),
  directFit("least-squares", "`LinearRegression`, n=2000, d=784", wave(2000, 784), [
    { type: "LinearRegression" },
  ]),
  smoFit("svc-odd", "Behind a `StandardScaler`, 1999 moons", moons(1999), [SCALER, svc({ gamma: 1 })]),
  smoFit("svc-multiclass", "5 classes, n=3000, d=30", sectors(3000, 5), [
    svc({ decisionFunctionShape: "ovo" }),
  ]),
  smoFit("svc-linear", "Linear kernel, C=0.1, n=3000", sectors(3000), [svc({ kernel: "linear", C: 0.1 })]),
  smoFit("svc-poly", "Cubic kernel, n=3000", sectors(3000), [svc({ kernel: "poly", degree: 3, coef0: 1 })]),
  smoFit("svc-wide", "gamma=1e-4, n=3000", sectors(3000), [svc({ gamma: 1e-4 })]),
  smoFit("svc-narrow", "gamma=1000, 3000 moons", moons(3000), [svc({ gamma: 1000 })]),
  smoFit("svr", "RBF `SVR`, n=3000, d=30", wave(3000), [svc({ type: "SVR", C: 1 })]),
  smoSearch("svc-grid-scaler", "svc-grid with a scaler in each fold", cancer(569, false), [SCALER, svc()], {
    grid: SVC_GRID,
  }),
  smoSearch("svc-halving", "svc-grid by halving", cancer(569), [svc()], {
    grid: SVC_GRID,
    halves: true,
    targets: { native: 5 },
  }),
  smoSearch("svc-grid-multiclass", "5 C, 5 gammas, 5 folds; 4 classes, n=600", sectors(600, 4), [svc()], {
    grid: { C: span(0.1, 1000, 5), gamma: span(1e-4, 1, 5) },
  }),
  directSearch(
    "ridge-grid-scaler",
    "10 alphas, 5 gammas, 5 folds, a scaler; n=503",
    wave(503, 10),
    [SCALER, ridge()],
    {
      grid: { alpha: span(1e-3, 10, 10), gamma: span(1e-3, 1, 5) },
    },
  ),
  directSearch(
    "ridge-grid-multiclass",
    "20 alphas, 2 gammas, 5 folds; 5 classes, n=750",
    sectors(750, 5),
    [ridge({ type: "KernelRidgeClassifier" })],
    { grid: { alpha: span(1e-3, 10, 20), gamma: span(0.01, 0.1, 2) } },
  ),
  surface("surface-scaler", "surface-256 behind a scaler", moons(256), [SCALER, ridge({ gamma: 5 })]),
  surface("surface-narrow", "surface-256 at gamma=1000", moons(256), [ridge({ gamma: 1000 })]),
  surface("surface-poly", "surface-256, cubic kernel", moons(256), [
    ridge({ kernel: "poly", gamma: 1, degree: 3, coef0: 1 }),
  ]),
  surface("surface-laplacian", "surface-256, Laplacian kernel", moons(256), [
    ridge({ kernel: "laplacian", gamma: 1 }),
  ]),
  surface("surface-svc", "`SVC` and its surface, n=1000", moons(1000), [svc({ gamma: 1 })], {
    tolerance: SMO,
  }),
  newtonFit("logistic-multiclass", "`LogisticRegression`, 5 classes, n=3000, d=30", sectors(3000, 5), [
    SCALER,
    { type: "LogisticRegression", C: 10 },
  ]),
  newtonFit("linear-svc", "`LinearSVC`, n=100,000, d=30", sectors(100_000, 2), [{ type: "LinearSVC", C: 1 }]),
  newtonFit("logistic-20-classes", "`LogisticRegression`, 20 classes, n=2000, d=30", sectors(2000, 20), [
    { type: "LogisticRegression", C: 1 },
  ]),
  ...[200, 1000].flatMap((n) => [
    newtonFit(`kernel-logistic-${n}`, `\`KernelLogisticRegression\`, ${n} moons`, moons(n), [
      { type: "KernelLogisticRegression", kernel: "rbf", gamma: 5, C: 10 },
    ]),
    newtonFit(
      `features-logistic-${n}`,
      `\`KernelFeatures\` and \`LogisticRegression\`, ${n} moons`,
      moons(n),
      [
        { type: "KernelFeatures", kernel: "rbf", gamma: 5 },
        { type: "LogisticRegression", C: 10 },
      ],
    ),
  ]),
];

/** @type {(name: string, kernel: string, params?: object, more?: Partial<Workload>) => Workload} */
const formula = (name, kernel, params, more) =>
  gram(`formula-${name}`, `\`${kernel}\``, wave(2000), [{ type: "kernel", kernel, ...params }], more);
const RBF_FORMULA = "exp(-gamma * sum((x - z)^2))";

/** The formulas of tests/reference. peers/formulas.py has each in NumPy, by its name. */
const FORMULAS = [
  formula("rbf", RBF_FORMULA, { gamma: 1 / 30 }, { builtIn: HEADLINE[0].steps, targets: { builtIn: 0.5 } }),
  formula("norm-rbf", "exp(-norm(x - z)^2 / (2 * s**2))", { kernelParams: { s: 4 } }),
  formula("poly", "(gamma * dot(x, z) + coef0)^degree", { gamma: 1 / 30, coef0: 1, degree: 3 }),
  formula("overlap", "sum(min(x, z))"),
  formula("product", "prod(1 + x * z)"),
  formula("features", "2 * x[0] * z[0] + x[1] * z[1]"),
  formula("cosine", "cos(2 * pi * (x[2] - z[2]) / p)", { kernelParams: { p: 3 } }),
  formula("lengths", "RBF(l)", { kernelParams: { l: span(2, 8, 30) } }),
  formula("matern", "Matern(l, 2.5) + WhiteKernel(0.1)", { kernelParams: { l: 4 } }),
  formula("rational", "3 * RationalQuadratic(1.2, 0.8)"),
  formula("composite", "RBF(5) * ExpSineSquared(1.3, 2) + DotProduct(0.5)^2"),
  formula("distance", "norm(x - z)"),
  smoSearch("formula-grid", "svc-grid with RBF as a formula", cancer(569), [svc({ kernel: RBF_FORMULA })], {
    grid: SVC_GRID,
    builtIn: [svc()],
  }),
  rowsOf("likelihood", 1e-6)(
    "mauna-loa",
    "`optimize` over 11 names, on `co2`",
    { kind: "co2", n: 521, d: 1 },
    [
      {
        type: "GaussianProcessRegressor",
        optimize: true,
        kernel:
          "a^2 * RBF(la) + b^2 * RBF(lb) * ExpSineSquared(lp, 1) + c^2 * RationalQuadratic(lc, shape) + " +
          "d^2 * RBF(ld) + WhiteKernel(noise)",
        kernelParams: {
          a: 66,
          la: 67,
          b: 2.4,
          lb: 90,
          lp: 1.3,
          c: 0.66,
          lc: 1.2,
          shape: 0.78,
          d: 0.18,
          ld: 0.134,
          noise: 0.0361,
        },
      },
    ],
  ),
];

const GROWTH = [
  directFit("ridge-1000", "RBF `KernelRidge`, n=1000", wave(1000), [ridge()], {
    targets: { coreBytes: ridgeBytes(1000) },
  }),
  directFit("ridge-10000", "Ten times the rows", wave(10_000), [ridge()], {
    targets: { coreBytes: ridgeBytes(10_000) },
    large: true,
  }),
  directFit(
    "ridge-10000-cholesky",
    "The same at alpha=1e-4, which needs a factor",
    wave(10_000),
    [ridge({ alpha: 1e-4 })],
    {
      targets: { coreBytes: ridgeBytes(10_000) },
      large: true,
    },
  ),
  smoFit("svc-2d-50000", "svc-2d with ten times the rows", moons(50_000), [svc({ gamma: 1 })], {
    targets: { coreBytes: SVM_BYTES },
    large: true,
  }),
  smoFit("svc-30d-50000", "svc-30d with ten times the rows", sectors(50_000), [svc()], {
    targets: { coreBytes: SVM_BYTES },
    large: true,
    slow: true,
  }),
  directFit(
    "nystroem",
    "`Nystroem` (300 components) and `Ridge`, n=100,000, d=30",
    wave(100_000),
    [
      { type: "Nystroem", kernel: "rbf", gamma: 1 / 30, nComponents: 300, randomState: 0 },
      { type: "Ridge", alpha: 0.1 },
    ],
    { targets: { native: 1, processBytes: 600 * MEGABYTE }, large: true },
  ),
];

/** @type {(task: Workload["task"], what: string, n: number, share?: number) => Workload} */
const kernel = (task, what, n, share) => ({
  name: task,
  what,
  task,
  data: { kind: "none", n, d: 0 },
  steps: [],
  tolerance: 1e-11,
  targets: { share },
});

/** Has no target of its own: it takes turns with each of the kernels. */
export const PEAK = kernel("peak", "Independent f64x2 multiplies and adds", 10_000_000);
const KERNELS = [
  kernel("gemm", "GEMM, n=1000", 1000, 0.85),
  kernel("cholesky", "Cholesky, n=2000", 2000, 0.75),
];

/** @type {(name: string, what: string, data: Workload["data"], params: object) => Workload} */
const hardFit = (name, what, data, params) =>
  smoFit(`hard-svm-${name}`, what, data, [{ type: "SVC", ...params }], {
    peerSteps: 5e6,
    tolerance: 1e-4,
    targets: { native: 10 },
    large: true,
  });

const HARD_SVM = [
  hardFit("linear-100", "Linear, C=100; 426 rows of unscaled breast cancer", cancer(426, false), {
    kernel: "linear",
    C: 100,
  }),
  hardFit("linear-1000", "The same, C=1000", cancer(426, false), { kernel: "linear", C: 1000 }),
  hardFit("cubic-10", "Cubic, gamma=10, C=100; 240 moons", moons(240), { kernel: "poly", gamma: 10, C: 100 }),
  hardFit("cubic-100", "The same, gamma=100, C=1000", moons(240), { kernel: "poly", gamma: 100, C: 1000 }),
  smoSearch(
    "hard-svm-grid",
    "3 kernels, 6 C, 9 gammas, 5 folds; 240 moons",
    moons(240),
    [SCALER, svc({ coef0: 1 })],
    {
      grid: { C: span(0.01, 1000, 6), gamma: span(0.01, 100, 9), kernel: ["linear", "poly", "rbf"] },
      peerSteps: 1e5,
      large: true,
    },
  ),
];

export const GROUPS = {
  headline: HEADLINE,
  kernels: KERNELS,
  general: GENERAL,
  "hard-svm": HARD_SVM,
  formulas: FORMULAS,
  growth: GROWTH,
};
