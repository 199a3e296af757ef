import assert from "node:assert/strict";
import { test } from "node:test";
import { splitAtExpansion } from "../../js/estimators/compose/unpack.js";
import {
  decisionSurface,
  GaussianProcessRegressor,
  KernelFeatures,
  KernelLogisticRegression,
  KernelRidge,
  KernelRidgeClassifier,
  kernelMatrix,
  Matrix,
  Nystroem,
  Pipeline,
  RBFSampler,
  Ridge,
  RidgeClassifier,
} from "../../js/index.js";
import { assertClose, testReference } from "../support/reference.js";
import { normalRows, smoothTarget, warningCodes } from "../support/ridge.js";

const X = normalRows(30, 2, 0);
const y = smoothTarget(X);

for (const [op, Class] of Object.entries({ nystroem: Nystroem, rbf_sampler: RBFSampler })) {
  testReference(op, (params, data) => {
    const model = new Pipeline([new Class(params), new Ridge({ alpha: 0.1 })]).fit(data.X, data.y);
    return {
      features_head: model.steps[0].transform(data.XTest.slice(0, 5)),
      ridge_predict: model.predict(data.XTest),
    };
  });

  test(`${Class.name}: a row has the same features whatever batch it falls in`, () => {
    const rows = normalRows(2100, 2, 1);
    const transformer = new Class({ nComponents: 7 }).fit(X);
    const all = transformer.transform(rows).toArray();
    for (const i of [0, 1023, 1024, 2099]) assertClose(transformer.transform([rows[i]]), [all[i]], 0);
  });
}

test("Nystroem with every row and a ridge model is kernel ridge", () => {
  const steps = [new Nystroem({ gamma: 2, nComponents: 31 }), new Ridge({ alpha: 0.1, fitIntercept: false })];
  const model = new Pipeline(steps).fit(X, y);
  const exact = new KernelRidge({ kernel: "rbf", gamma: 2, alpha: 0.1 }).fit(X, y);
  const rows = normalRows(10, 2, 1);
  assertClose(model.predict(rows), exact.predict(rows), 1e-9);
  assert.deepEqual(warningCodes(model), ["too-many-components"]);
});

test("Nystroem reproduces a singular kernel matrix", () => {
  const rows = [...X, ...X];
  for (const kernel of [{ kernel: "linear" }, { kernel: "rbf", gamma: 0.001 }]) {
    const features = new Nystroem({ ...kernel, nComponents: 50 }).fitTransform(rows);
    assertClose(kernelMatrix(features), kernelMatrix(rows, null, kernel), 1e-8);
  }
});

test("Nystroem takes a kernel function, but not a precomputed kernel", () => {
  const kernel = (A, B) => kernelMatrix(A, B, { kernel: "rbf", gamma: 0.5 });
  const features = (params) => new Nystroem({ ...params, nComponents: 8 }).fitTransform(X);
  assertClose(features({ kernel }), features({ gamma: 0.5 }), 1e-12);
  assert.throws(() => features({ kernel: "precomputed" }), { code: "invalid-option" });
});

test("Nystroem and a linear model draw their surfaces as one kernel expansion", () => {
  const labels = X.map(([first, second]) => (first > 0) + (second > 0));
  const model = new Pipeline([new Nystroem({ nComponents: 12 }), new RidgeClassifier()]).fit(X, labels);
  assert.equal(splitAtExpansion(model.steps).expansion.centers.rows, 12);
  const surfaces = decisionSurface(model, { x: [-1, 1], y: [0, 2], width: 2, height: 2 });
  const corners = [0, 2].flatMap((second) => [-1, 1].map((first) => [first, second]));
  const drawn = corners.map((_, i) => surfaces.map(({ data }) => data[i]));
  assertClose(drawn, model.decisionFunction(corners), 1e-11);
});

test("RBFSampler's dot products approach the kernel", () => {
  const features = new RBFSampler({ gamma: 0.5, nComponents: 20_000 }).fitTransform(X);
  assertClose(kernelMatrix(features), kernelMatrix(X, null, { kernel: "rbf", gamma: 0.5 }), 0.03);
});

test("an exact fit that is too large names a route, and that route works", () => {
  const target = Float64Array.from({ length: 32_768 }, (_, i) => Number(i >= 16_384));
  const rows = new Matrix(
    target.length,
    1,
    Float64Array.from(target, (_, i) => i / target.length),
  );
  for (const [model, message] of [
    [new KernelRidge({ kernel: "rbf" }), /32,768 rows.*Nystroem \(or RBFSampler\) and Ridge /],
    [new KernelRidge(), /use Ridge/],
    [new KernelRidgeClassifier({ kernel: "poly" }), /Nystroem and RidgeClassifier/],
    [new KernelLogisticRegression(), /Nystroem.* and LogisticRegression/],
    [new GaussianProcessRegressor(), /Nystroem/],
    [new GaussianProcessRegressor({ optimize: true }), /Nystroem/],
    [new Pipeline([new KernelFeatures(), new Ridge()]), /Nystroem.* in place of KernelFeatures/],
  ]) {
    assert.throws(() => model.fit(rows, target), { code: "too-large", message });
  }
  const route = new Pipeline([new Nystroem({ gamma: 10, nComponents: 10 }), new RidgeClassifier()]);
  assert.ok(route.fit(rows, target).score(rows, target) > 0.99);
});
