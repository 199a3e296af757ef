import assert from "node:assert/strict";
import { test } from "node:test";
import {
  decisionSurface,
  GaussianProcessRegressor,
  KernelRidge,
  Pipeline,
  RandomState,
  StandardScaler,
} from "../../js/index.js";
import { assertClose, testReference } from "../support/reference.js";
import { normalRows, smoothTarget, warningCodes } from "../support/ridge.js";

const X = normalRows(45, 2, 0);
const noise = new RandomState(1).normal(0, 0.2, X.length);
const y = smoothTarget(X).map((value, i) => value + noise[i]);
const XTest = normalRows(70, 2, 2);
const fit = (params, rows = X, target = y) => new GaussianProcessRegressor(params).fit(rows, target);

testReference("gaussian_process", (params, data) => {
  const model = fit(params, data.X, data.y);
  return {
    ...model.predict(data.XTest, { returnStd: true }),
    covariance_head: model.predict(data.XTest.slice(0, 5), { returnCov: true }).cov,
    log_marginal_likelihood: model.logMarginalLikelihood,
  };
});

testReference("gaussian_process_optimize", (params, data) => {
  const model = fit({ ...params, optimize: true }, data.X, data.y);
  assert.deepEqual(model.warnings, []);
  return {
    signal_variance: model.signalVariance,
    length_scale: model.lengthScale,
    noise_variance: model.noiseVariance,
    log_marginal_likelihood: model.logMarginalLikelihood,
  };
});

test("the mean is kernel ridge with alpha = noise / signal", () => {
  const process = fit({ lengthScale: 2, signalVariance: 4, noiseVariance: 0.2 });
  const ridge = new KernelRidge({ kernel: "rbf", gamma: 1 / 8, alpha: 0.05 }).fit(X, y);
  assertClose(process.predict(XTest), ridge.predict(XTest), 1e-11);
});

test("std is the root of the covariance's diagonal, with or without the noise", () => {
  const model = fit({ kernel: "matern", noiseVariance: 0.1, normalizeY: true });
  const variances = [false, true].map((includeNoise) => {
    const { std, cov } = model.predict(XTest, { returnStd: true, returnCov: true, includeNoise });
    const diagonal = cov.toArray().map((row, i) => row[i]);
    assertClose(std, diagonal.map(Math.sqrt), 1e-12);
    return diagonal;
  });
  const mean = y.reduce((sum, value) => sum + value) / y.length;
  const variance = y.reduce((sum, value) => sum + (value - mean) ** 2, 0) / y.length;
  const added = variances[1].map((value, i) => value - variances[0][i]);
  assertClose(added, Array(XTest.length).fill(0.1 * variance), 1e-12);
});

test("far from the data it falls back to the prior, through a pipeline too", () => {
  const steps = [new StandardScaler(), new GaussianProcessRegressor({ kernel: "matern", signalVariance: 9 })];
  const { mean, std } = new Pipeline(steps).fit(X, y).predict([[1e200, 0]], { returnStd: true });
  assertClose([mean[0], std[0]], [0, 3], 0);
});

for (const params of [{ kernel: "rbf" }, { kernel: "matern", nu: 2.5 }]) {
  test(`${params.kernel}: no nearby setting has a higher likelihood than the optimised one`, () => {
    const best = fit({ ...params, optimize: true, lengthScale: 1e4 });
    const { lengthScale, signalVariance, noiseVariance } = best;
    const found = { lengthScale, signalVariance, noiseVariance };
    assert.deepEqual(fit({ ...params, ...found }).predict(XTest), best.predict(XTest));
    for (const [name, value] of Object.entries(found)) {
      for (const factor of [0.99, 1.01]) {
        const near = fit({ ...params, ...found, [name]: value * factor });
        assert.ok(near.logMarginalLikelihood < best.logMarginalLikelihood, `${name} times ${factor}`);
      }
    }
  });

  test(`${params.kernel}: the surface holds the predictions`, () => {
    const model = fit({ ...params, noiseVariance: 0.1, normalizeY: true });
    const surface = decisionSurface(model, { x: [-1, 1], y: [0, 2], width: 2, height: 2 });
    const corners = [0, 2].flatMap((second) => [-1, 1].map((first) => [first, second]));
    assertClose(surface.data, model.predict(corners), 1e-12);
  });
}

test("the optimum follows the units and the origin of the data", () => {
  const plain = fit({ optimize: true });
  const rows = X.map((row) => row.map((value) => 1e3 * value + 1.7e9));
  const target = y.map((value) => 1e-4 * value);
  const moved = fit({ optimize: true }, rows, target);
  assertClose(
    [moved.lengthScale / 1e3, moved.noiseVariance * 1e8],
    [plain.lengthScale, plain.noiseVariance],
    1e-4,
  );
});

test("a likelihood without a maximum is reported", () => {
  const line = Array.from({ length: 12 }, (_, i) => [i]);
  for (const [shape, message] of [
    [() => 5, /does not vary/],
    [([x]) => x % 2, /nothing about each other/],
    [([x]) => x, /longest length scale/],
  ]) {
    const params = { kernel: "matern", optimize: true, normalizeY: true };
    assert.match(fit(params, line, line.map(shape)).warnings[0].message, message);
  }
});

test("repeated rows without noise get a little, and a warning", () => {
  const model = fit({ noiseVariance: 0 }, [[0], [1], [1], [2]], [0, 1, 3, 0]);
  assert.deepEqual(warningCodes(model), ["ill-conditioned"]);
  assert.ok(model.noiseVariance > 0);
  assertClose(model.predict([[0], [1]]), [0, 2], 1e-3);
});

test("a fit leaves the caller's target alone", () => {
  const target = Float64Array.from(y);
  fit({ normalizeY: true }, X, target);
  assertClose(target, y, 0);
});

test("predict names an option that it does not know", () => {
  assert.throws(() => fit({}).predict(XTest, { return_std: true }), /Did you mean "returnStd"/);
});
