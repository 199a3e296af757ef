// What the tests of SVC and SVR share: random problems, and the conditions that prove a fit optimal.
import assert from "node:assert/strict";
import { kernelMatrix, RandomState } from "../../js/index.js";
import { assertClose } from "./reference.js";
import { normalRows } from "./ridge.js";

/** Rows with a noisy target, and classes of unequal size that overlap. `repeats` of the rows occur twice. */
export function noisyProblem({ rows, cols = 3, classes = 2, seed = 0, repeats = 0 }) {
  const X = normalRows(rows, cols, seed).map((row, i, all) => (i < repeats ? all[rows - 1 - i] : row));
  const noise = new RandomState(seed + 1).normal(0, 0.4, rows);
  const target = X.map((row, i) => Math.sin(2 * row[0]) + row.at(-1) ** 2 + noise[i]);
  const labels = target.map((value, i) =>
    i < classes ? i : Math.min(classes - 1, Math.max(0, Math.floor(value + 0.5))),
  );
  return { X, target, labels };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * The Karush-Kuhn-Tucker conditions of one machine, worked out afresh from the kernel matrix.
 * @returns The machine's values on all the rows of K, and its dual objective.
 */
function assertMachineOptimal(K, members, intercept, { tol, epsilon = 0 }) {
  const support = members.filter(({ coef }) => coef !== 0);
  const values = K.map((row) =>
    support.reduce((total, { coef, index }) => total + coef * row[index], intercept),
  );
  const size = sum(support.map(({ coef }) => Math.abs(coef)));
  assert.ok(Math.abs(sum(support.map(({ coef }) => coef))) <= 1e-12 * size, "the coefficients sum to zero");
  let objective = 0;
  for (const { index, coef, target, lower, upper } of members) {
    const error = target - values[index];
    const where = `row ${index}, with the coefficient ${coef} and the error ${error}`;
    assert.ok(coef >= lower && coef <= upper, `out of bounds: ${where}`);
    if (coef < upper) assert.ok(error <= (coef < 0 ? -epsilon : epsilon) + tol, `should rise: ${where}`);
    if (coef > lower) assert.ok(error >= (coef > 0 ? epsilon : -epsilon) - tol, `should fall: ${where}`);
    objective += (coef * (target + error + intercept)) / 2 - epsilon * Math.abs(coef);
  }
  return { values, objective };
}

function trainingKernel({ params: { kernel, gamma, degree, coef0 } }, X) {
  const { data, cols } = kernelMatrix(X, null, { kernel, gamma, degree, coef0 });
  return X.map((_, i) => data.subarray(i * cols, (i + 1) * cols));
}

/** For labels 0, 1, ..., which have these weights. */
export function assertClassifierOptimal(model, X, y, weights = Array.from(model.classes, () => 1)) {
  assert.ok(model.converged);
  const K = trainingKernel(model, X);
  const classes = model.classes.length;
  const dualCoef = model.dualCoef.toArray();
  const columns = new Map(Array.from(model.support, (index, column) => [index, column]));
  const machines = [];
  for (let first = 0; first < classes; first++) {
    for (let second = first + 1; second < classes; second++) {
      const members = y.flatMap((label, index) => {
        if (label !== first && label !== second) return [];
        const coef = dualCoef[label === first ? second - 1 : first][columns.get(index)] ?? 0;
        const target = label === (classes === 2 ? second : first) ? 1 : -1;
        const bound = target * model.params.C * weights[label];
        return { index, coef, target, lower: Math.min(0, bound), upper: Math.max(0, bound) };
      });
      machines.push(assertMachineOptimal(K, members, model.intercept[machines.length], model.params));
    }
  }
  const byRow = X.map((_, index) => machines.map(({ values }) => values[index]));
  assertClose(model._raw(X), byRow, 1e-9, "the decision values");
  assertClose(model.objective, sum(machines.map(({ objective }) => objective)), 1e-9, "the objective");
}

export function assertRegressorOptimal(model, X, y) {
  assert.ok(model.converged);
  const { C } = model.params;
  const coefs = new Map(Array.from(model.support, (index, column) => [index, model.dualCoef[column]]));
  const members = y.map((target, index) => ({
    index,
    coef: coefs.get(index) ?? 0,
    target,
    lower: -C,
    upper: C,
  }));
  const machine = assertMachineOptimal(trainingKernel(model, X), members, model.intercept, model.params);
  assertClose(model.predict(X), machine.values, 1e-9, "the predictions");
  assertClose(model.objective, machine.objective, 1e-9, "the objective");
}
