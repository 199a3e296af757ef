// Every named kernel, in every model that takes one, against the same model given that kernel's matrix.
import assert from "node:assert/strict";
import { test } from "node:test";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import { KERNEL_NAMES, traitsOf } from "../../js/estimators/kernels/traits.js";
import * as ks from "../../js/index.js";
import { assertClose } from "../support/reference.js";
import { normalRows } from "../support/ridge.js";

const [X, XTest] = [normalRows(41, 2, 1), normalRows(9, 2, 2)].map((rows) =>
  rows.map((row) => row.map(Math.abs)),
);
const y = X.map(([a, b]) => Number(a > b));
const kernelClasses = [...estimatorClasses.values()].filter(
  ({ _definition }) => _definition.schema.coef0 && _definition.schema.kernel,
);
const valuesOf = (model, rows) =>
  (model.decisionFunction ?? model.predict ?? model.transform).call(model, rows);

for (const kernel of KERNEL_NAMES.filter((name) => !traitsOf({ kernel: name }).isGiven)) {
  const options = { kernel, gamma: 0.3, degree: 2, coef0: 1 };
  const asFunction = (A, B) => ks.kernelMatrix(A, B, options);

  test(`${kernel}: every model agrees with one that is given its values, and survives saving`, () => {
    for (const Class of kernelClasses) {
      const { schema, type } = Class._definition;
      const settings = {
        ...options,
        ...(schema.tol && { tol: 1e-9 }),
        ...(schema.nComponents && { nComponents: 2 }),
        ...(schema.randomState && { randomState: 0 }),
      };
      const model = new Class(settings).fit(X, y);
      const given = model.clone({ kernel: asFunction }).fit(X, y);
      assertClose(valuesOf(model, XTest), valuesOf(given, XTest), 1e-6, type);
      assert.deepEqual(valuesOf(ks.modelFromJSON(JSON.stringify(model)), XTest), valuesOf(model, XTest));
    }
  });

  test(`${kernel}: a surface holds the model's predictions, and a search the scores of plain fits`, () => {
    const model = new ks.KernelRidge(options).fit(X, y);
    const surface = ks.decisionSurface(model, { x: [0, 2], y: [1, 3], width: 3, height: 2 });
    assertClose(surface.data, model.predict([1, 3].flatMap((t) => [0, 1, 2].map((s) => [s, t]))), 1e-10);

    const alpha = [0.01, 0.1, 1];
    const search = new ks.GridSearchCV(model, { alpha }, { cv: 3 }).fit(X, y);
    const means = alpha.map(
      (one) => ks.crossValScore(model.clone({ alpha: one }), X, y, { cv: 3 }).reduce((a, b) => a + b) / 3,
    );
    assertClose(search.bestScore, Math.max(...means), 1e-9);
  });
}

test("chi2 refuses a negative feature by every route, and names it", () => {
  const refusal = {
    code: "invalid-input",
    message: /"chi2" kernel needs .* -0.5 at \[0\]\[1\].*MinMaxScaler/,
  };
  const negative = [[1, -0.5], ...X.slice(1)];
  assert.throws(() => ks.kernelMatrix(negative, X, { kernel: "chi2" }), refusal);
  assert.throws(() => ks.kernelMatrix(X, negative, { kernel: "chi2" }), refusal);
  for (const Class of kernelClasses) {
    const model = new Class({ kernel: "chi2" });
    assert.throws(() => valuesOf(model.clone().fit(negative, y), negative), { code: "invalid-input" });
    assert.throws(() => valuesOf(model.fit(X, y), negative), refusal);
  }
});

test("a chi2 surface carries its values at zero on into negative features", () => {
  const model = new ks.SVC({ kernel: "chi2" }).fit(X, y);
  const surface = ks.decisionSurface(model, { x: [-1, 1], y: [1, 2], width: 3, height: 1 });
  assert.deepEqual(
    surface.data,
    model.decisionFunction([
      [0, 1],
      [0, 1],
      [1, 1],
    ]),
  );
});
