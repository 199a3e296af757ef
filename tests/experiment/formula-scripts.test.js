// Kernels that scikit-learn's models do not know by name, in exported scripts.
import { test } from "node:test";
import { runExperiment, toPython } from "../../js/index.js";
import { oldestPython, python } from "../../scripts/lib/tools.js";
import { assertSameScores, runScripts } from "./python.js";
import { experiment } from "./support.js";

const moons = { generator: "moons", nSamples: 60, noise: 0.3 };
const curve = { generator: "curve", nSamples: 30 };
const svc = { type: "SVC", tol: 1e-9 };
const process = { type: "GaussianProcessRegressor", noiseVariance: 0.1 };
const EVERY_PART =
  "RBF(l) * Matern(2 * l, nu) + RationalQuadratic(l, 2)^2 + DotProduct(0.5) / 4 + ExpSineSquared(30, 50) + " +
  "exp(-norm((x - z) / l)) + prod(cos(x - z)) + sum(min(x + 3, z + 3)) + (x * z)[1] * l[0] + dot(tanh(x), tanh(z)) + " +
  "lambda * 2^-(1 - -2^2) * max(sin(pi / 2), sqrt(log(2))) + WhiteKernel(0.1)";

const cases = {
  "every part of the language": {
    data: moons,
    steps: [
      { type: "KernelRidgeClassifier", kernel: EVERY_PART, kernelParams: { l: [1, 2], nu: 1.2, lambda: 3 } },
    ],
  },
  "a grid over names and formulas": {
    data: moons,
    steps: [{ ...svc, kernel: "RBF(l)", kernelParams: { l: 1 } }],
    search: { grid: { kernel: ["linear", "RBF(l)", "Matern(l, 0.5)"], l: [0.1, 0.7], C: [1, 10] }, cv: 3 },
  },
  "a random search, in the order of its keys": {
    data: curve,
    steps: [{ type: "KernelRidge", kernel: "aa * RBF(B)", kernelParams: { aa: 1, B: 1 } }],
    search: {
      grid: { aa: { loguniform: [0.1, 10] }, B: { uniform: [0.1, 2] }, alpha: [0.1, 1] },
      nIter: 4,
      cv: 3,
    },
  },
  ...Object.fromEntries(
    [svc, { type: "KernelRidgeClassifier" }, { type: "KernelLogisticRegression" }].flatMap((model) =>
      [null, "auto"].map((gamma) => [
        `chi2 in ${model.type} with gamma ${gamma}`,
        { data: { dataset: "iris", features: [0, 1] }, steps: [{ ...model, kernel: "chi2", gamma }] },
      ]),
    ),
  ),
  "chi2 in Nystroem and KernelRidge": {
    data: { dataset: "diabetes", features: [2, 3] },
    steps: [
      { type: "Nystroem", kernel: "chi2", gamma: "auto", nComponents: 8 },
      { type: "MinMaxScaler", clip: true },
      { type: "KernelRidge", kernel: "chi2" },
    ],
  },
  "a process on the CO2 record": {
    data: { dataset: "co2" },
    steps: [
      {
        ...process,
        normalizeY: true,
        kernel: "RBF(30) + gamma * ExpSineSquared(1, 1)",
        kernelParams: { gamma: 0.1 },
      },
    ],
  },
  "a process that tunes its names": {
    data: curve,
    steps: [
      { ...process, optimize: true, kernel: "s * Matern(l, nu)", kernelParams: { s: 1, l: 1, nu: 2.5 } },
    ],
  },
};

for (const interpreter of [python, oldestPython]) {
  test(`formulas and chi2 give the same scores in ${interpreter === python ? "the current" : "the oldest"} scikit-learn`, async () => {
    const experiments = Object.values(cases).map((changes) => experiment(changes));
    const outputs = await runScripts(await Promise.all(experiments.map((one) => toPython(one))), interpreter);
    for (const [at, name] of Object.keys(cases).entries()) {
      assertSameScores(outputs[at], await runExperiment(experiments[at], { workers: 0 }), name);
    }
  });
}
