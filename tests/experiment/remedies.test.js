// Warnings and errors as data: each front end's sentence, advice that can be followed, and changes that cure.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LIBRARY_PHRASES, readable } from "../../js/core/remedies.js";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { changeFor } from "../../js/experiment/remedies.js";
import * as ks from "../../js/index.js";
import { kernelscope, scratch } from "../cli/support.js";
import { experiment } from "./support.js";

const scaler = { type: "StandardScaler" };
const CANCER = { dataset: "breast-cancer" };
const CURVE = { generator: "curve", nSamples: 40 };
const descent = (learningRate, more) => ({ type: "DescentLogisticRegression", learningRate, ...more });
const tableOf = (labels) => ({
  table: { columns: ["x", "y"], rows: labels.map((label, row) => [((row * 7) % 11) + row / 100, label]) },
  target: "y",
});
const rare = (count) => tableOf([..."ab".repeat(15), ..."c".repeat(count)]);

/** Its warnings, or its error. */
const reportsOf = (given) =>
  ks.runExperiment(given, { workers: 0 }).then(
    ({ warnings }) => warnings,
    (error) => [error],
  );

/** A code, the action that cures it, and an experiment that has it. */
const CASES = [
  ["diverged", "lower", { data: CANCER, steps: [scaler, descent(1000, { l2: 0.1 })] }],
  ["diverged", "lower", { data: CANCER, steps: [scaler, descent(1e12)] }],
  ["diverged", "scale-features", { data: CANCER, steps: [descent(0.25)] }],
  ["not-converged", "raise", { steps: [scaler, { type: "SVC", maxIter: 2 }] }],
  ["not-converged", "raise", { steps: [scaler, { type: "LogisticRegression", maxIter: 0 }] }],
  ["ill-conditioned", "raise", { data: CURVE, steps: [{ type: "KernelRidge", kernel: "rbf", alpha: 0 }] }],
  [
    "ill-conditioned",
    "raise",
    { data: CURVE, steps: [{ type: "GaussianProcessRegressor", noiseVariance: 0 }] },
  ],
  ["too-many-components", "set", { data: CURVE, steps: [{ type: "Nystroem" }, { type: "Ridge" }] }],
  ["invalid-option", "set", { steps: [{ type: "PCA", nComponents: 9 }, { type: "SVC" }] }],
  ["leak", "fit-on-training-rows", { steps: [{ ...scaler, fitOn: "all-rows" }, { type: "SVC" }] }],
  ["leak", "reseed-fresh", { data: { generator: "moons" }, split: { fresh: { randomState: 0 } } }],
  ["numbers-as-levels", "remove-step", { steps: [{ type: "OneHotEncoder" }, { type: "SVC" }] }],
  ["idle-parameter", "remove-from-grid", { steps: [{ type: "SVC" }], search: { grid: { degree: [1, 2] } } }],
  [
    "idle-parameter",
    "rename-in-grid",
    { steps: [{ type: "PolynomialFeatures" }, { type: "SVC" }], search: { grid: { degree: [1, 2] } } },
  ],
  ["small-class", "fewer-folds", { data: rare(3), split: { testSize: 0 }, search: {} }],
  ["invalid-split", "stratify", { data: rare(1), split: { stratify: true } }],
  ["invalid-option", "use-scoring", { data: { dataset: "iris" }, search: { scoring: "f1" } }],
  ["invalid-option", "use-scoring", { steps: [{ type: "SVC" }], search: { scoring: "neg_log_loss" } }],
];

for (const [code, action, changes] of CASES) {
  test(`${code} is cured by its ${action}: ${JSON.stringify(changes.steps ?? changes.search ?? changes.split)}`, async () => {
    const given = normalizeExperiment(experiment(changes), { keepKeys: true });
    const report = (await reportsOf(given)).find((one) => one.code === code);
    assert.ok(report.message.startsWith(`${report.problem} `), report.message);
    assert.doesNotMatch(report.message, /\d{7}/);
    const change = changeFor(
      given,
      report.remedies.find((remedy) => remedy.action === action),
    );
    const after = await reportsOf({ ...given, ...change });
    assert.deepEqual(
      after.filter((one) => one.code === code || one instanceof Error),
      [],
    );
  });
}

test("scaling is advised only where there is no scaler, by every route", async () => {
  const model = { type: "SVC", maxIter: 2 };
  for (const search of [null, { cv: 2 }, { cv: 2, grid: { C: [1, 2] }, nested: 2, permutations: 1 }]) {
    for (const before of [[], [scaler], [{ ...scaler, fitOn: "all-rows" }]]) {
      const result = await ks.runExperiment(experiment({ steps: [...before, model], search }), {
        workers: 0,
      });
      const candidates = result.search?.results.flatMap(({ warnings, doubt }) => [...warnings, doubt]) ?? [];
      const doubts = [...result.warnings, ...candidates].filter(({ code }) => code === "not-converged");
      assert.ok(doubts.length > 0);
      for (const { message, remedies } of doubts) {
        assert.equal(/StandardScaler/.test(message), before.length === 0, message);
        assert.equal(
          remedies.some(({ action }) => action === "scale-features"),
          before.length === 0,
        );
      }
    }
  }
});

test("an overflow names only the parameters that are in use", () => {
  const { X, y } = ks.makeMoons();
  const model = new ks.SVC({ kernel: "poly", degree: 900, gamma: 100 });
  assert.throws(() => new ks.Pipeline([new ks.StandardScaler(), model]).fit(X, y), {
    code: "overflow",
    message: "The arithmetic overflowed. Lower degree, or lower gamma.",
  });
  const huge = X.toArray().map((row) => row.map((value) => value * 1e200));
  assert.throws(() => new ks.Pipeline([new ks.SVC({ kernel: "linear" })]).fit(huge, y), {
    message: "The arithmetic overflowed. Scale the features (put a StandardScaler first).",
  });
});

test("a split that is stratified is not advised to stratify", async () => {
  for (const stratify of [true, false]) {
    const reports = await reportsOf(experiment({ data: rare(2), split: { stratify, testSize: 3 } }));
    const { message } = reports.find(({ code }) => code === "undefined-metric");
    assert.equal(/stratify/i.test(message), !stratify, message);
  }
});

test("a parameter that the search would overrule is no single change", () => {
  const given = normalizeExperiment(
    experiment({ steps: [{ type: "SVC" }], search: { grid: { C: [1, 2] } } }),
  );
  assert.equal(changeFor(given, { action: "lower", param: "C", to: 0.1 }), null);
  assert.equal(changeFor(given, { action: "lower", param: "gamma", to: 0.1 }).steps[0].gamma, 0.1);
});

test("a change of steps keeps the search, with the grid of the steps that stay", () => {
  const steps = [{ type: "OneHotEncoder" }, { type: "SVC" }];
  const search = { grid: { drop: [null, "first"], C: [1, 2] }, cv: 3 };
  const given = normalizeExperiment(experiment({ steps, search }));
  const change = changeFor(given, { action: "remove-step", type: "OneHotEncoder" });
  assert.deepEqual(change.search, { ...given.search, grid: { svc__C: [1, 2] } });
});

test("numbers are written to three digits", () => {
  assert.deepEqual(
    [0.03162277660168379, 1.1102230246251565e-16, 1e12, 3162.27, 0, -0.5, 1e-6, 10].map(readable),
    ["0.0316", "1.11e-16", "1e12", "3,162", "0", "-0.5", "1e-6", "10"],
  );
});

test("details survive saving and workers, and a released model's warnings still load", async () => {
  const { X, y } = ks.makeMoons({ noise: 0.3 });
  const model = new ks.SVC({ maxIter: 2 }).fit(X, y);
  assert.equal(model.warnings[0].values.steps, 2);
  assert.deepEqual(ks.modelFromJSON(JSON.stringify(model)).warnings, model.warnings);
  const warnings = [{ code: "not-converged", message: "As the first release wrote it." }];
  assert.deepEqual(ks.modelFromJSON({ ...model.toJSON(), warnings }).warnings, warnings);

  const search = new ks.GridSearchCV(model, { C: [1, 2] });
  const pooled = await search.clone().fitAsync(X, y, { workers: 1 });
  assert.deepEqual(pooled.results, search.fit(X, y).results);
  assert.deepEqual(pooled.results[0].doubt.values.fits, { count: 5, of: 5, failed: false });
});

test("the command words a remedy as an edit of the file, and --json gives the data", async () => {
  const cwd = scratch({ "a.json": experiment({ data: CANCER, steps: [descent(10 ** -1.5)] }) });
  const { stderr } = await kernelscope(["run", "a.json"], { cwd });
  assert.match(stderr, /Lower "learningRate" below 0\.0316 \(try 0\.003\), or .*"type": "StandardScaler"/);
  const { warnings } = JSON.parse((await kernelscope(["run", "a.json", "--json"], { cwd })).stdout);
  assert.deepEqual(warnings[0].remedies[1], { action: "scale-features" });
});

test("the manual lists every action", () => {
  const manual = readFileSync(new URL("../../docs/warnings.md", import.meta.url), "utf8");
  assert.deepEqual(
    Object.keys(LIBRARY_PHRASES).filter((action) => !manual.includes(`\`${action}\``)),
    [],
  );
});
