// The Gaussian process with a formula or a function, its draws, and what the lab asks of a formula.
import assert from "node:assert/strict";
import { test } from "node:test";
import { likelihoodGrid, likelihoodParams, priorDraws } from "../../js/estimators/gaussian-process/inside.js";
import { checkKernelOf } from "../../js/estimators/inside.js";
import { asFormula, missingNames, mistakeIn } from "../../js/estimators/kernels/editing.js";
import * as ks from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";

const Process = ks.GaussianProcessRegressor;
const random = new ks.RandomState(1);
const X = Array.from(random.uniform(0, 12, 50), (x) => [x]);
const y = X.map(([x]) => 3 * Math.sin((2 * Math.PI * x) / 2.5) + random.normal(0, 0.2));
const XTest = [[-1], [4], [4.3], [13]];
const periodic = {
  kernel: "s * ExpSineSquared(l, p) + WhiteKernel(noise)",
  kernelParams: { s: 1, l: 1, p: 1, noise: 1 },
};

testReference("formula_process", (options, data, { expected }) => {
  assert.deepEqual(plain(ks.loadDataset("co2").X), data.X);
  const [book, tuned] = [false, true].map((optimize) =>
    new Process({ ...options, optimize }).fit(data.X, data.y),
  );
  assert.deepEqual([...book.warnings, ...tuned.warnings], []);
  return {
    ...book.predict(data.XTest, { returnStd: true }),
    log_marginal_likelihood: book.logMarginalLikelihood,
    // A higher peak than scikit-learn's would do too.
    optimized_log_marginal_likelihood: Math.min(
      tuned.logMarginalLikelihood,
      expected.optimized_log_marginal_likelihood,
    ),
  };
});

test("a named kernel, its formula and its function give one posterior, and signalVariance is left out", () => {
  const query = { returnStd: true, returnCov: true };
  for (const kernel of ["rbf", "matern"]) {
    const named = new Process({
      kernel,
      lengthScale: 0.7,
      signalVariance: 4,
      noiseVariance: 0.1,
      normalizeY: true,
    });
    const options = asFormula(named.params);
    const want = named.fit(X, y).predict(XTest, query);
    for (const changes of [options, { kernel: (A, B) => ks.kernelMatrix(A, B, options) }]) {
      const model = named.clone(changes).fit(X, y);
      const got = model.predict(XTest, query);
      for (const key of Object.keys(want)) assertClose(got[key], want[key], 1e-11, key);
      assertClose(model.logMarginalLikelihood, named.logMarginalLikelihood, 1e-11);
    }
  }
  assert.throws(() => new Process({ kernel: ks.kernelMatrix, optimize: true }).fit(X, y), /as a formula/);
});

test("optimize finds a period from a poor start, reports it, and saves it", () => {
  const model = new Process({ ...periodic, optimize: true }).fit(X, y);
  assertClose(model.kernelParams.p, 2.5, 0.01);
  assert.deepEqual([model.params.kernelParams, model.noiseVariance], [periodic.kernelParams, 1e-10]);
  const fixed = new Process({ ...periodic, kernelParams: model.kernelParams }).fit(X, y);
  assert.deepEqual(fixed.predict(XTest), model.predict(XTest));
  const loaded = ks.modelFromJSON(JSON.stringify(model));
  assert.deepEqual([loaded.kernelParams, loaded.predict(XTest)], [model.kernelParams, model.predict(XTest)]);
});

test("optimize tunes each entry of a list, and leaves nu and unused names alone", () => {
  const rows = X.map(([x]) => [x, random.normal()]);
  const kernelParams = { unused: 7, nu: 2.5, l: [1, 1], s: 1 };
  const model = new Process({
    kernel: "s * Matern(l, nu)",
    kernelParams,
    noiseVariance: 0.04,
    optimize: true,
  }).fit(rows, y);
  const { unused, nu, l } = model.kernelParams;
  assert.deepEqual([unused, nu, l[1] > 20 * l[0]], [7, 2.5, true]);
});

test("draws have the mean and covariance of the prior, and after a fit of the posterior", () => {
  const nSamples = 20_000;
  const average = (values) => values.reduce((a, b) => a + b) / nSamples;
  const check = (draws, mean, cov) => {
    const offsets = plain(draws).map((row, i) => row.map((value) => value - mean[i]));
    assertClose(offsets.map(average), [0, 0, 0, 0], 0.06);
    assertClose(
      offsets.map((a) => offsets.map((b) => average(a.map((value, k) => value * b[k])))),
      cov,
      0.04,
    );
  };
  const model = new Process({ signalVariance: 4, noiseVariance: 2 });
  check(
    model.sampleY(XTest, { nSamples }),
    [0, 0, 0, 0],
    ks.kernelMatrix(XTest, null, { kernel: "4 * RBF(1)" }),
  );
  const { mean, cov } = model.fit(X, y).predict(XTest, { returnCov: true });
  check(model.sampleY(XTest, { nSamples }), mean, cov);
  assertClose(
    plain(model.sampleY(XTest, { nSamples: 3 })).map(([first]) => [first]),
    model.sampleY(XTest),
    1e-14,
  );
  assert.notDeepEqual(model.sampleY(XTest, { randomState: 1 }), model.sampleY(XTest));
  assert.equal(new Process({ kernel: "norm(x - z)" }).sampleY(XTest).warnings[0].code, "indefinite-kernel");
});

test("the likelihood's grid holds the likelihoods of plain fits, and NaN where there is none", () => {
  const pipeline = (options) => new ks.Pipeline([new ks.StandardScaler(), new Process(options)]).fit(X, y);
  const model = pipeline(periodic);
  assert.deepEqual(Object.keys(likelihoodParams(model)).slice(-2), ["kernelParams__noise", "noiseVariance"]);
  const grid = likelihoodGrid(model, X, y, {
    across: { key: "p", values: [2, 0] },
    up: { key: "noise", values: [3, -9] },
  });
  const { logMarginalLikelihood } = pipeline({ ...periodic, kernelParams: { s: 1, l: 1, p: 2, noise: 3 } })
    .steps[1];
  assert.deepEqual(plain(grid), [
    [logMarginalLikelihood, Number.NaN],
    [Number.NaN, Number.NaN],
  ]);
});

test("any kernel model's kernel can be checked, and drawn from", () => {
  const ridge = new ks.KernelRidge({ kernel: "rbf", gamma: 0.5 }).fit(X, y);
  assertClose(priorDraws(ridge, XTest), new Process().sampleY(XTest), 1e-12);
  assert.equal(checkKernelOf(ridge, X).isProven, true);
  const { positiveDefinite, isProven } = checkKernelOf(new Process(periodic).fit(X, y), X);
  assert.deepEqual([positiveDefinite, isProven], [true, false]);
});

test("an editor learns a formula's missing names and its mistake", () => {
  const options = { kernel: "a * exp(-gama * b * gamma)", gamma: "scale", kernelParams: { a: 1 } };
  assert.deepEqual(missingNames(options), ["gama", "b"]);
  const { start, end, suggestion } = mistakeIn(options);
  assert.deepEqual([start, end, suggestion, mistakeIn(periodic)], [9, 13, "gamma", null]);
});

test("a named kernel's search reaches the peak that its formula's does, on small problems that have several", () => {
  for (let seed = 0; seed < 40; seed++) {
    const draws = new ks.RandomState(seed);
    const rows = Array.from(draws.uniform(-3, 3, 10 + (seed % 12)), (x) => [x]);
    const targets = rows.map(([x]) => Math.sin(4 * x) + 0.4 * x + draws.normal(0, 0.1));
    const named = new Process({ optimize: true });
    const [own, other] = [named, named.clone(asFormula(named.params))].map(
      (model) => model.fit(rows, targets).logMarginalLikelihood,
    );
    assert.ok(own > other - 0.01, `seed ${seed}: ${own} against ${other}`);
  }
});
