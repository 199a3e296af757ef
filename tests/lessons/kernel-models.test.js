import assert from "node:assert/strict";
import { test } from "node:test";
import { kernelMatrix, runExperiment } from "../../js/index.js";
import { assertClose } from "../support/reference.js";
import { assertCase, caseOf, fixed, mean, openLesson } from "./support.js";

const { figure, run, says } = await openLesson("3-kernel-models.md");
const [two, three] = [fixed(2), fixed(3)];
const curve = caseOf("2 line").data;
const spiral = caseOf("2 svc gamma=10 C=10").data;
const largest = (values) => Math.max(...values.map(Math.abs));

/** Runs a figure, and checks that it is this reference case. */
async function curveCase(name, ...which) {
  const result = await run(...which);
  const { model, scores, fit } = result;
  const rank = "rank" in caseOf(name).expected && { rank: fit.rank };
  assertCase(name, { predict: model.predict(curve.X_test), test_rmse: scores.truth.rmse, ...rank });
  return { ...result, model, rmse: scores.truth.rmse };
}

/** The same for the spiral. A figure stops at its solver's usual tolerance, and the reference at the optimum. */
async function spiralCase(name, number, variant, params) {
  const shown = await run(number, variant, params);
  const { model, fit } = await run(number, variant, { ...params, tol: 1e-9 });
  assertCase(name, {
    decision_function: model.decisionFunction(spiral.X_test),
    objective: fit.objective,
    train_accuracy: shown.scores.train.accuracy,
  });
  assertClose(shown.model.decisionFunction(spiral.X_test), caseOf(name).expected.decision_function, 0.01);
  assert.deepEqual(shown.warnings, []);
  return { accuracy: shown.scores.train.accuracy, support: shown.model.steps.at(-1).support };
}

test("the spiral's file holds the reference's data", () => {
  assertClose(
    figure(7).data.table.rows,
    spiral.X.map((point, i) => [...point, spiral.y[i]]),
    1e-9,
  );
});

test("a line, twice", async () => {
  await curveCase("2 line", 1, 1);
  const { rmse, fit } = await curveCase("2 linear kernel, sound", 1, 2);
  says(
    `Two weights or ${fit.nFeatures + 1}, it is the same line, and it misses the true curve by ${rmse.toFixed(2)}`,
  );
});

test("the cutoff decides whether the jitter is fitted", async () => {
  says(`the rank is ${(await curveCase("2 linear kernel, classic", 2)).fit.rank}.`);
  const { fit, model } = await run(2, 1, { tol: 1e-14 });
  says(`the rank jumps to ${fit.rank},`);
  assert.ok(largest(model.steps[1].coef) > 1e10);
});

test("the polynomial kernel, scaled and not", async () => {
  const sound = await run(3, 1);
  // The kernel squares the features' condition number, so this route keeps fewer digits than the reference's.
  assertClose(
    sound.model.predict(curve.X_test),
    caseOf("2 polynomial features, sound").expected.predict,
    1e-5,
  );
  assert.deepEqual(sound.warnings, []);
  says(`all ${sound.fit.rank} directions`);
  says(two`the RMSE against the true curve is ${sound.scores.truth.rmse}`);

  const { fit, rmse, warnings, model } = await curveCase("2 polynomial kernel, classic", 3, 2);
  says(`leaves rank ${fit.rank}, an RMSE of ${rmse.toFixed(2)}, and a warning`);
  assert.equal(warnings[0].code, "ill-conditioned");
  const entry = largest(kernelMatrix(curve.X, null, { kernel: "poly", degree: 12, gamma: 1, coef0: 1 }).data);
  says(fixed(0)`close to $10^{${Math.log10(entry)}}$`);
  // Centring makes the very last one zero. Its neighbours are rounding noise: some may be zero too, and only the
  // rough size of the others is fixed.
  const { singular } = model.steps[1];
  assert.ok(
    Math.abs(Math.log10(singular[0] / singular.slice(0, -1).findLast((value) => value > 0)) - 29) < 1.5,
  );
  assert.ok((await run(3, 2, { tol: 1e-15 })).scores.truth.rmse < 1);
  assert.ok((await run(3, 2, { tol: 0 })).scores.truth.rmse > rmse);
});

test("bumps, from underfitting to overfitting", async () => {
  const [ridge, columns] = [
    await curveCase("2 rbf kernel ridge", 5, 1),
    await curveCase("2 rbf kernel, classic", 5, 2),
  ];
  says(two`kernel ridge has an RMSE of ${ridge.rmse} and least squares one of ${columns.rmse}`);
  await curveCase("2 rbf kernel, no intercept", 5, 2, { fitIntercept: false });
  const rmse = async (params) => (await run(5, 1, params)).scores.truth.rmse;
  says(
    two`gamma 0.01 gives an RMSE of ${await rmse({ gamma: 0.01 })} and gamma 100 gives ${await rmse({ gamma: 100 })}`,
  );
  says(
    two`alpha 100 gives ${await rmse({ alpha: 100 })} and alpha $10^{-8}$ gives ${await rmse({ alpha: 1e-8 })}`,
  );
});

test("the best bump is about as wide as the true curve's hills", async () => {
  const gammas = [0.01, 0.1, 1, 10, 100];
  const errors = [];
  for (const gamma of gammas) errors.push((await run(4, 1, { gamma })).scores.truth.rmse);
  // A hill of 4 cos 2x is above half its height for π / 3, and a bump for 2 √(ln 2 / gamma).
  const misfits = gammas.map((gamma) =>
    Math.abs(Math.log((2 * Math.sqrt(Math.LN2 / gamma)) / (Math.PI / 3))),
  );
  assert.equal(errors.indexOf(Math.min(...errors)), misfits.indexOf(Math.min(...misfits)));
});

test("the training error falls as the fit gets wilder", async () => {
  for (const [name, values] of Object.entries({ gamma: [0.01, 1, 100], alpha: [100, 0.01, 1e-8] })) {
    const errors = [];
    for (const value of values) errors.push((await run(5, 1, { [name]: value })).scores.train.rmse);
    assert.deepEqual(
      errors,
      errors.toSorted((a, b) => b - a),
    );
  }
});

test("each bump's height is its residual over lambda, and alpha 1 brings them down", async () => {
  const { model } = await run(5);
  const heights = (fitted) => fitted.steps[0].dualCoef;
  assertClose(
    heights(model),
    model.predict(curve.X).map((value, i) => (curve.y[i] - value) / 0.01),
    1e-6,
  );
  assert.ok(largest(heights(model)) > 10 * largest(curve.y));
  assert.ok(largest(heights((await run(5, 1, { alpha: 1 })).model)) < largest(curve.y));
});

test("the band swells away from the data, and with fewer rows", async () => {
  const spread = async (nSamples, X) => {
    const { data, ...rest } = figure(6);
    const { model } = await runExperiment({ ...rest, data: { ...data, nSamples } });
    return mean(model.steps[0].predict(X, { returnStd: true }).std);
  };
  const usual = await spread(100, curve.X_test);
  assert.ok((await spread(10, curve.X_test)) > 3 * usual && (await spread(100, [[6.5]])) > 3 * usual);
});

test("the Gaussian process's mean is kernel ridge", () => curveCase("2 rbf kernel ridge", 6));

test("the two logistic models", async () => {
  const both = async (gamma, params) => [
    (await spiralCase(`2 logistic gamma=${gamma} C=1, classic but converged`, 7, 1, params)).accuracy,
    (await spiralCase(`2 logistic gamma=${gamma} C=1, sound`, 7, 2, params)).accuracy,
  ];
  const [classic, sound] = await both(10);
  says(three`accuracies of ${classic} and ${sound}`);
  for (const accuracy of await both(1000, { gamma: 1000 })) says(three`At gamma 1000 both get ${accuracy}`);
  await spiralCase("2 logistic gamma=10 C=1, sound", 8, 1);
});

test("where the two logistic models agree, and how sure each is", async () => {
  const outputs = async (gamma) =>
    [await run(7, 1, { gamma }), await run(7, 2, { gamma })].map(({ model }) =>
      model.decisionFunction(spiral.X),
    );
  const disputed = ([a, b]) => a.filter((value, i) => value * b[i] < 0).length;
  assert.equal(disputed(await outputs(1000)), 0);
  says(`At gamma 0.01 they disagree on ${disputed(await outputs(0.01))} points`);
  const [classic, sound] = await outputs(10);
  assert.ok(largest(classic) > 1.5 * largest(sound));
});

test("a larger C pushes even the safe points further right", async () => {
  const margins = async (C) =>
    (await run(8, 1, { C })).model.decisionFunction(spiral.X).map((f, i) => (spiral.y[i] ? f : -f));
  const [before, after] = [await margins(1), await margins(10)];
  const safe = [...before.keys()].filter((i) => before[i] > 1);
  assert.ok(safe.length > 100 && safe.every((i) => after[i] > before[i]));
});

test("the support vectors", async () => {
  const { support } = await spiralCase("2 svc gamma=10 C=10", 9, 1);
  assertCase("2 svc gamma=10 C=10", { support });
  says(`Only ${support.length} of the ${spiral.y.length} points`);
  assert.ok((await run(9, 1, { C: 1 })).fit.supportVectors > support.length);
});

test("side by side", async () => {
  const logistic = await spiralCase("2 logistic gamma=100 C=1000, sound", 10, 1);
  const svm = await spiralCase("2 svc gamma=100 C=1000", 10, 2);
  assertCase("2 svc gamma=100 C=1000", { support: svm.support });
  for (const { accuracy } of [logistic, svm])
    says(`accuracy of ${accuracy.toFixed(3)}, the SVM with ${svm.support.length} support vectors`);
});

test("a nudge moves only logistic regression, and a stray point gets an island from both", async () => {
  const grid = Array.from({ length: 41 * 41 }, (_, i) => [(i % 41) / 20 - 1, Math.floor(i / 41) / 20 - 1]);
  const fitted = async (variant, row, place, params) => {
    const { data, ...rest } = figure(10, variant, params);
    const rows = data.table.rows.map((one, i) => (i === row ? [...place, one[2]] : one));
    return (await runExperiment({ ...rest, data: { ...data, table: { ...data.table, rows } } })).model;
  };
  const [logistic, svm] = [await fitted(1), await fitted(2)];
  const ringless = [...spiral.y.keys()].filter((i) => spiral.y[i] === 1 && !svm.steps[0].support.includes(i));
  const row = ringless.find((i) => Math.hypot(...spiral.X[i]) > 0.15);
  const nudged = [spiral.X[row][0] - 0.01, spiral.X[row][1]];
  assert.ok(Math.hypot(...nudged) < 0.3 && svm.decisionFunction([nudged])[0] > 1);
  const change = (a, b) => {
    const before = a.decisionFunction(grid);
    return largest(b.decisionFunction(grid).map((value, i) => value - before[i])) / largest(before);
  };
  const moved = change(logistic, await fitted(1, row, nudged));
  assert.ok(change(svm, await fitted(2, row, nudged)) < 1e-5 && moved > 1e-4 && moved < 0.05, `${moved}`);

  const stray = [0.45, -0.2];
  for (const variant of [1, 2]) {
    assert.deepEqual(
      [...(await fitted(variant, row, stray)).predict([stray, [0.45, -0.45], [0.45, 0.05]])],
      [1, 0, 0],
    );
    assert.equal((await fitted(variant, row, stray, { C: 1, gamma: 10 })).predict([stray])[0], 0);
  }

  const disputed = (a, b) => {
    const first = a.predict(grid);
    return b.predict(grid).filter((label, i) => label !== first[i]).length;
  };
  assert.ok(disputed(svm, await fitted(2, -1, [], { gamma: 1 })) > 3 * disputed(svm, logistic));
});
