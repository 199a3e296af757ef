import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { kernelMatrix } from "../../js/index.js";
import { SPIRAL_FILE, spiralCsv } from "../../scripts/lesson-data.js";
import { assertClose } from "../support/reference.js";
import { assertCase, caseOf, fixed, openLesson } from "./support.js";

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

test("the spiral's file is what its script writes, and the reference's data", () => {
  assert.equal(readFileSync(SPIRAL_FILE, "utf8"), spiralCsv());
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
  says(two`the RMSE is ${sound.scores.truth.rmse}`);

  const { fit, rmse, warnings, model } = await curveCase("2 polynomial kernel, classic", 3, 2);
  says(`leaves rank ${fit.rank}, an RMSE of ${rmse.toFixed(2)}, and a warning`);
  assert.equal(warnings[0].code, "ill-conditioned");
  const entry = largest(kernelMatrix(curve.X, null, { kernel: "poly", degree: 12, gamma: 1, coef0: 1 }).data);
  says(fixed(0)`close to $10^{${Math.log10(entry)}}$`);
  // Centring makes the very last one zero. Its neighbour is rounding noise, so only its rough size is fixed.
  const { singular } = model.steps[1];
  assert.ok(Math.abs(Math.log10(singular[0] / singular.at(-2)) - 29) < 1.5);
  assert.ok((await run(3, 2, { tol: 1e-15 })).scores.truth.rmse < 1);
  assert.ok((await run(3, 2, { tol: 0 })).scores.truth.rmse > rmse);
});

test("bumps, from underfitting to overfitting", async () => {
  const [ridge, columns] = [
    await curveCase("2 rbf kernel ridge", 5, 1),
    await curveCase("2 rbf kernel, classic", 5, 2),
  ];
  says(two`within ${ridge.rmse} of the true curve, and least squares within ${columns.rmse}`);
  await curveCase("2 rbf kernel, no intercept", 5, 2, { fitIntercept: false });
  const rmse = async (params) => (await run(5, 1, params)).scores.truth.rmse;
  says(
    two`gamma 0.01 gives an RMSE of ${await rmse({ gamma: 0.01 })} and gamma 100 gives ${await rmse({ gamma: 100 })}`,
  );
  says(
    two`alpha 100 gives ${await rmse({ alpha: 100 })} and alpha $10^{-8}$ gives ${await rmse({ alpha: 1e-8 })}`,
  );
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
