import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generators } from "../../js/data/generators.js";
import { stepClasses } from "../../js/experiment/format/steps.js";
import { readTable, runExperiment, toPython } from "../../js/index.js";
import { scorers } from "../../js/selection/scoring.js";
import { toCsv } from "../../js/tables/csv.js";
import { oldestPython } from "../../scripts/lib/tools.js";
import { assertRefused, kernelscope, ROOT, scratch } from "../cli/support.js";
import { assertSameScores, runScripts } from "./python.js";
import { awkwardTable, experiment, mixedTable, refusal } from "./support.js";
import { WRAPPED } from "./wrapped.js";

const scaler = { type: "StandardScaler" };
const ridge = { type: "RidgeClassifier" };
const TWO = { generator: "moons", nSamples: 90, noise: 0.35 };
const THREE = { dataset: "iris", features: [0, 1] };
const AMOUNTS = { generator: "curve", nSamples: 40 };
const PRICES = { table: mixedTable, target: "price", exclude: ["ripe"] };
const FRUIT = { table: mixedTable, target: "ripe", exclude: ["price"] };

/** Two solvers agree only as far as both have converged. */
const TIGHT = {
  SVC: { tol: 1e-9 },
  SVR: { tol: 1e-9 },
  NuSVC: { tol: 1e-9 },
  NuSVR: { tol: 1e-9 },
  OneClassSVM: { tol: 1e-9 },
  ElasticNet: { tol: 1e-12, maxIter: 100_000 },
};
const step = (type, params) => ({ type, ...TIGHT[type], ...params });

const cases = new Map();
const add = (name, changes) => cases.set(name, experiment({ steps: [scaler, step("SVC")], ...changes }));

const KERNELS = [
  { kernel: "linear" },
  { kernel: "poly", degree: 2, gamma: "auto", coef0: 0.5 },
  { kernel: "rbf", gamma: "scale" },
  { kernel: "rbf", gamma: null },
  { kernel: "laplacian", gamma: 0.7 },
  { kernel: "laplacian", gamma: "scale" },
  { kernel: "cosine" },
  { kernel: "a * exp(-gamma * sum(abs(x - z))) + WhiteKernel(0.3)", gamma: "scale", kernelParams: { a: 2 } },
];
const WEIGHTS = [
  { classWeight: "balanced" },
  { classWeight: { 0: 3, 1: 1, setosa: 1, versicolor: 3, virginica: 2 } },
];

/** The settings to try for each step. A new estimator fails here until it has an entry. */
const SETTINGS = {
  DescentLogisticRegression: [
    {},
    { l1: 0.05, l2: 0.01, epochs: 60, learningRate: 0.1, initScale: 0.5, randomState: 3 },
    { l1: 0.02, l1Method: "subgradient", lossDivisor: 200, epochs: 40 },
  ],
  ElasticNet: [{}, { alpha: 0.05, l1Ratio: 0.9, fitIntercept: false, positive: true }],
  GaussianProcessClassifier: [
    { lengthScale: 2, signalVariance: 9 },
    { kernel: "matern", nu: 2.5 },
    { kernel: "a * RBF(2) + dot(x, z)", kernelParams: { a: 3 } },
  ],
  GaussianProcessRegressor: [
    { noiseVariance: 0.5, lengthScale: 0.7, signalVariance: 4 },
    { kernel: "matern", nu: 2.5, noiseVariance: 0.1, normalizeY: true },
    { optimize: true },
  ],
  KernelFeatures: [...KERNELS, { jitter: 0.5 }],
  KernelLogisticRegression: [...KERNELS, ...WEIGHTS, { C: 30, fitIntercept: false }],
  KernelRidge: [...KERNELS, { kernel: "sigmoid", gamma: 0.01, alpha: 3 }],
  KernelRidgeClassifier: [...KERNELS, { kernel: "rbf", coding: "zero-one", alpha: 5 }],
  LinearRegression: [{}, { fitIntercept: false, tol: 0.001 }],
  LinearSVC: [{}, ...WEIGHTS, { loss: "hinge", C: 0.3, interceptScaling: 5 }, { fitIntercept: false }],
  LogisticRegression: [{}, ...WEIGHTS, { C: 0.05, fitIntercept: false }],
  MinMaxScaler: [{}, { featureRange: [-1, 2], clip: true }],
  KernelPCA: [{}, ...KERNELS.map((kernel) => ({ ...kernel, nComponents: 3 }))],
  NuSVC: [
    {},
    { nu: 0.4, kernel: "laplacian" },
    { classWeight: { 0: 1.5, 1: 1, setosa: 1.5, versicolor: 1.2, virginica: 1 }, nu: 0.65 },
  ],
  NuSVR: [{}, { nu: 0.2, C: 10, kernel: "laplacian" }],
  Nystroem: [{}, ...KERNELS.map((kernel) => ({ ...kernel, nComponents: 5, randomState: 2 }))],
  OneClassSVM: KERNELS.slice(1).map((kernel) => ({ ...kernel, nu: 0.3 })),
  OneHotEncoder: [{}, { drop: "first" }],
  PCA: [{}, { nComponents: 1 }],
  PolynomialFeatures: [
    {},
    { degree: [2, 3], includeBias: false },
    { degree: 3, interactionOnly: true },
    { degree: 3, weighting: "kernel", gamma: 0.3, coef0: 2 },
  ],
  RBFSampler: [{}, { gamma: "scale", nComponents: 7, randomState: 5 }],
  Ridge: [{}, { alpha: 40, fitIntercept: false }],
  RidgeClassifier: [{}, ...WEIGHTS, { coding: "zero-one", fitIntercept: false, classWeight: "balanced" }],
  SVC: [...KERNELS, ...WEIGHTS, { kernel: "sigmoid", gamma: 0.01, C: 20 }, { decisionFunctionShape: "ovo" }],
  SVR: [...KERNELS.slice(1), { C: 10, epsilon: 0.5 }],
  SelectKBest: [{ k: 2 }, { k: "all" }],
  SimpleImputer: [{}, { strategy: "most_frequent" }, { strategy: "constant", fillValue: -2.5 }],
  StandardScaler: [{}, { withMean: false }, { withStd: false }],
};

for (const [type, { _definition }] of stepClasses) {
  const { role } = _definition;
  const sources = role === "classifier" ? [TWO, THREE] : [role === "regressor" ? AMOUNTS : PRICES];
  for (const params of SETTINGS[type]) {
    for (const data of sources) {
      const steps = [step(type, params), ...(role === "transformer" ? [{ type: "Ridge" }] : [])];
      add(`${type} ${JSON.stringify(params)} on ${data.generator ?? data.dataset ?? "a table"}`, {
        data,
        steps,
      });
    }
  }
}

for (const [generator, { task, schema }] of Object.entries(generators)) {
  add(`the ${generator} generator`, {
    data: { generator, nSamples: 61, randomState: 3, ...(schema.noise && { noise: 0.2 }) },
    split: { fresh: { randomState: 4 }, validationSize: 0.2 },
    steps: [{ type: task === "regression" ? "KernelRidge" : "KernelRidgeClassifier", kernel: "rbf" }],
  });
}
add("a spiral of three arms", { data: { generator: "spiral", nSamples: 101, nClasses: 3 } });
add("blobs in a box", {
  data: { generator: "blobs", centers: 2, clusterStd: [1, 2], centerBox: [-1, 1], shuffle: false },
});
for (const dataset of ["breast-cancer", "iris", "wine"]) {
  add(dataset, {
    data: { dataset },
    split: { stratify: true, testSize: 30, validationSize: 0.3, randomState: 7 },
  });
}
add("diabetes", { data: { dataset: "diabetes" }, split: { shuffle: false }, steps: [{ type: "Ridge" }] });
add("least squares of a high degree", {
  data: AMOUNTS,
  steps: [{ type: "PolynomialFeatures", degree: 11 }, { type: "LinearRegression" }],
});
add("gaps in numbers alone", { data: { ...FRUIT, features: ["size", "weight"] } });
add("categories alone", {
  data: { ...FRUIT, features: ["colour", "weight"], categorical: ["weight"] },
  steps: [ridge],
});
add("names and labels that look like code", {
  data: { table: awkwardTable, target: 2 },
  steps: [scaler, step("SVC", { classWeight: { [awkwardTable.rows[0][2]]: 2 } })],
  search: { scoring: "f1", cv: 3 },
});
add("classes that are fractions", {
  data: {
    table: { columns: ["x", "y"], rows: mixedTable.rows.map((row) => [row[2], row[3] === "no" ? 0.5 : 1.5]) },
    target: "y",
    positiveClass: 0.5,
  },
  search: { scoring: "recall", cv: 3 },
});
for (const [type, threshold] of [
  ["SVC", -0.4],
  ["KernelRidgeClassifier", 0.3],
  ["LogisticRegression", 0.2],
  ["DescentLogisticRegression", 0.7],
]) {
  add(`a threshold on ${type}`, { data: TWO, steps: [scaler, step(type, { threshold })] });
}
for (const type of ["SVC", "KernelLogisticRegression"]) {
  add(`a search with a threshold on ${type}, for the first class`, {
    data: { ...FRUIT, positiveClass: "no" },
    steps: [scaler, step(type, { threshold: 0.3 })],
    search: {
      grid: { C: { loguniform: [0.1, 10] }, withMean: [true, false] },
      nIter: 3,
      scoring: "f1",
      cv: 3,
    },
  });
}
for (const [name, changes] of Object.entries(WRAPPED)) add(name, changes);
for (const targetTransform of ["standardize", "log"]) {
  const data = { dataset: "diabetes" };
  add(`the target's ${targetTransform}`, { data: PRICES, steps: [scaler, step("SVR", { targetTransform })] });
  add(`a search on the target's ${targetTransform}`, {
    data,
    steps: [scaler, { type: "KernelRidge", kernel: "rbf", targetTransform }],
    search: { grid: { alpha: [0.1, 3], gamma: [0.01, 0.1] }, cv: 3 },
  });
}
add("a leak", {
  data: TWO,
  split: { fresh: {} },
  steps: [scaler, { type: "KernelFeatures", jitter: 1, fitOn: "all-rows" }, scaler, ridge],
  search: { grid: { alpha: [1, 100] } },
});

for (const [scoring, { task }] of Object.entries(scorers)) {
  const search = { scoring, cv: 3 };
  if (task === "regression") {
    add(scoring, { data: AMOUNTS, steps: [{ type: "Ridge" }], search });
    continue;
  }
  const steps = [scaler, { type: "LogisticRegression" }];
  add(`${scoring} of the first class`, { data: { ...FRUIT, positiveClass: "no" }, steps, search });
  if (!scorers[scoring].forManyClasses) add(`${scoring} of three classes`, { data: THREE, steps, search });
}
add("roc_auc_ovr without probabilities", { data: THREE, search: { scoring: "roc_auc_ovr_weighted" } });

const wide = { gamma: { geomspace: [0.01, 10, 4] }, C: { geomspace: [0.1, 100, 4] } };
add("a grid whose keys are not sorted, with ties", {
  data: { dataset: "iris" },
  split: { randomState: 5 },
  search: { grid: wide },
});
const rates = { learningRate: { geomspace: [0.001, 1, 5] }, l1: { geomspace: [0.0001, 1, 5] } };
add("lesson 1, whose best candidates tie", {
  data: { dataset: "breast-cancer" },
  split: { testSize: 0.2, validationSize: 0.2, randomState: 42 },
  steps: [scaler, { type: "DescentLogisticRegression" }],
  search: { grid: rates, cv: { shuffle: true, randomState: 42 } },
});
add("a sample of a grid", { data: TWO, search: { grid: wide, nIter: 5, randomState: 2, cv: 3 } });
add("distributions", {
  data: AMOUNTS,
  steps: [{ type: "GaussianProcessRegressor" }],
  search: {
    grid: {
      noiseVariance: { loguniform: [0.1, 3] },
      lengthScale: { uniform: [0.3, 2] },
      kernel: ["rbf", "matern"],
    },
    nIter: 5,
    cv: { nSplits: 3, shuffle: true, randomState: 1 },
  },
});
add("a grid over kernels and two steps of one type", {
  data: FRUIT,
  steps: [scaler, { type: "PolynomialFeatures" }, scaler, step("SVC", { gamma: 0.05 })],
  search: {
    grid: {
      kernel: ["linear", "laplacian"],
      polynomialfeatures__degree: { linspace: [1, 2, 2] },
      "standardscaler-2__withStd": [true, false],
    },
    cv: 3,
  },
});
const honesty = { cv: 3, nested: { nSplits: 3, shuffle: true }, permutations: 4, randomState: 5 };
add("the honesty checks", { data: { generator: "noise" }, search: { grid: { C: [0.1, 10] }, ...honesty } });
add("the honesty checks with no grid", { data: { generator: "noise" }, search: honesty });

const examples = join(ROOT, "examples");
const files = readdirSync(examples).filter((name) => name.endsWith(".json") && !name.includes("noise"));
const printed = await Promise.all(files.map((file) => kernelscope(["python", join(examples, file)])));
const scripts = [
  ...Array.from(cases.values(), (given) => toPython(given)),
  ...printed.map(({ stdout }) => stdout),
];
const [outputs, oldOutputs] = await Promise.all([runScripts(scripts), runScripts(scripts, oldestPython)]);

function assertBothAgree(index, result) {
  assertSameScores(outputs[index], result);
  assertSameScores(oldOutputs[index], result, "the oldest scikit-learn");
}

for (const [index, [name, given]] of [...cases].entries()) {
  test(`scikit-learn prints the same scores: ${name}`, async () =>
    assertBothAgree(index, await runExperiment(given, { workers: 0 })));
}

for (const [index, file] of files.entries()) {
  test(`kernelscope python ${file} prints the same scores, from any folder`, async () => {
    const given = JSON.parse(readFileSync(join(examples, file), "utf8"));
    assertBothAgree(cases.size + index, await runExperiment(given, { baseDir: examples, workers: 0 }));
  });
}

test("left to its own order and tie rule, scikit-learn picks another winner in both cases with ties", async () => {
  const names = [...cases.keys()];
  const tied = names.filter((name) => /\bties?$/.test(name));
  const unaided = (name) =>
    toPython(cases.get(name))
      .replace(/(?<!def )in_written_order\(grid\)/, "grid")
      .replace("refit=first_best", "refit=True");
  const winners = (await runScripts(tied.map(unaided))).map((output) => output.match(/^best .*/gm).sort());
  assert.equal(winners.length, 2);
  for (const [at, name] of tied.entries()) {
    assert.notDeepEqual(winners[at], outputs[names.indexOf(name)].match(/^best .*/gm).sort(), name);
  }
});

test("a script defines and imports only what it uses", () => {
  const script = toPython(experiment());
  assert.doesNotMatch(script, /^(def|class) |numpy/m);
  assert.ok(script.split("\n").length < 25);
});

test("a file's table is passed in", async () => {
  const given = experiment({ data: { file: "fruit.csv", target: "ripe" } });
  assert.throws(() => toPython(given), refusal(/readTable/, "unreadable-file"));
  assert.throws(() => toPython(given, { table: mixedTable }), refusal(/a table from readTable/));
  const inline = experiment({ data: { table: mixedTable, target: "ripe" } });
  assert.equal(toPython(given, { table: await readTable(toCsv(mixedTable)) }), toPython(inline));
});

test("the command writes a variant to a file, and refuses a mistake", async () => {
  const variants = [{ label: "ridge", steps: [ridge] }];
  const cwd = scratch({ "two.json": experiment({ variants }), "bad.json": experiment({ steps: [] }) });
  const command = (...args) => kernelscope(["python", ...args], { cwd });
  await command("two.json", "--variant", "ridge", "-o", "ridge.py");
  assert.equal(readFileSync(join(cwd, "ridge.py"), "utf8"), toPython(experiment({ steps: [ridge] })));
  assertRefused(await command("two.json", "--variant", "rigde"), /"ridge"/);
  assertRefused(await command("two.json", "-o", "two.json"), /would overwrite/);
  assertRefused(await command("bad.json"), /bad.json: steps /);
});
