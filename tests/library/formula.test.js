// The formula language: its values, its mistakes, and the check that a formula is a kernel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { KERNEL_NAMES, traitsOf } from "../../js/estimators/kernels/traits.js";
import { checkKernel, KernelFeatures, kernelMatrix, SVC } from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";
import { normalRows } from "../support/ridge.js";

testReference("kernel_formula", (options, { X, XTest }) => ({
  train: kernelMatrix(X, null, options),
  test: kernelMatrix(XTest, X, options),
  min_eigenvalue: checkKernel(X, options).minEigenvalue,
}));

const at = (kernel, kernelParams) => kernelMatrix([[3, 4]], [[1, -2]], { kernel, kernelParams }).data[0];

test("operators bind as in maths", () => {
  const cases = {
    "-x[0]^2": -9,
    "-x[0]**2": -9,
    "(-x[0])^2": 9,
    "2^3^2": 512,
    "2^-1 * 4": 2,
    "-2^-2^2": -0.0625,
    "2 * 3 ** 2 + 1": 19,
    "8 / 4 / 2 - 1 - 1": -1,
    "+1 - -.5e1": 6,
    "(x - z)[1] * l[1]": 42,
    "z[1]^3 + z[1]^x[0]": -16,
    "sum(x / norm(x))": 1.4,
    "sum(l) + prod(max(x, 3.5))": 26,
    "\n dot( x ,\tz ) ": -5,
  };
  for (const [formula, value] of Object.entries(cases))
    assertClose(at(formula, { l: [5, 7] }), value, 1e-15, formula);
});

test("each named kernel equals its formula", () => {
  const X = [[0, 0, 0], ...normalRows(10, 3, 1).map((row) => row.map(Math.abs))];
  const options = { gamma: "scale", degree: 2, coef0: 0.5 };
  for (const kernel of KERNEL_NAMES.filter((name) => name !== "precomputed")) {
    const { formula } = traitsOf({ kernel });
    assertClose(
      kernelMatrix(X, null, { ...options, kernel: formula }),
      kernelMatrix(X, null, { ...options, kernel }),
      1e-14,
      kernel,
    );
  }
});

test("a mistake is shown at its place, with the nearest name", () => {
  // The formula, the part of it that is marked, and the message.
  const cases = [
    ["exp(-gama * dot(x, z))", "gama", /character 6 .*Did you mean "gamma"/],
    ["rbf(1)", "rbf", /no function "rbf". Did you mean "RBF"/],
    ["ln(dot(x, z))", "ln", /"log"/],
    ["dot(x, y)", "y", /Did you mean "z"/],
    ["RBF(L)", "L", /Did you mean "l"/],
    ["RBF(q)", "q", /"q" is not known. Check .* kernelParams/],
    ["RBF + 1", "RBF", /Write RBF\(l\)/],
    ["1 + Matern(1)", "Matern(1)", /given 1 argument. Write Matern\(l, nu\)/],
    ["Matern(1, 0)", "0", /from 0.1 to 1000/],
    ["RBF(x[0])", "x[0]", /no x or z/],
    ["WhiteKernel(list)", "list", /one number/],
    ["exp(-(x - z)^2)", "exp(-(x - z)^2)", /is a row.*sum/],
    ["norm(x[0] - z[0])", "x[0] - z[0]", /write abs/],
    ["l(x[0] + 1)", "l", /not a function. To multiply/],
    ["2x[0]", "x", /operator is missing/],
    ["2 pi", "p", /operator is missing/],
    ["max(1 2)", "2", /operator is missing/],
    ["0,5 * dot(x, z)", ",", /decimals/],
    ["dot(x, z", "", /character 9 .*"\)" is missing/],
    ["dot(x, z) +", "", /ends too soon/],
    ["dot(x, z))", ")", /out of place/],
    ["x[-1] * z[0]", "-1", /whole number from 0/],
    ["list[2] + 1", "list[2]", /past the end/],
    ["sum(x − z)", "−", /Write "-"/],
    ["exp(-|x - z|)", "|", /abs\(v\) or norm\(v\)/],
    ["np.exp(1)", "np.exp(1)", /dot in it/],
    ["RBF([1, 2])", "[1, 2]", /kernelParams/],
    ["1e999 + 1", "1e999", /too large/],
    ["constructor(1) + toString", "constructor", /no function/],
    ["1 + __proto__", "__proto__", /not known/],
    [`${"(".repeat(40)}1${")".repeat(40)}`, "(", /more than 32 deep/],
    [`${"1+".repeat(500)}1`, "1", /limit of 1,000 characters/],
  ];
  for (const [kernel, marked, message] of cases) {
    assert.throws(
      () => new SVC({ kernel, kernelParams: { l: 1, list: [1, 2] } }),
      (error) => {
        assert.match(error.message, message);
        assert.deepEqual(
          [error.code, kernel.slice(error.values.start, error.values.end)],
          ["invalid-formula", marked],
        );
        return true;
      },
      kernel,
    );
  }
  assert.throws(() => new SVC({ kernel: "rfb" }), { code: "invalid-option", message: /"rbf"/ });
});

test("kernelParams are checked, copied, and held to the width of the rows", () => {
  const refuses = (kernelParams, message) =>
    assert.throws(() => new SVC({ kernel: "RBF(l)", kernelParams }), { message });
  refuses({ l: Number.NaN }, /a number, or a list/);
  refuses({ l: [] }, /a number, or a list/);
  refuses({ l: 1, pi: 3 }, /Choose another/);
  refuses({ l: 1, gamma: 3 }, /Set gamma beside/);
  refuses({ l: 1, a__b: 3 }, /single underscores/);
  const l = Float64Array.of(1, 2, 3);
  const model = new SVC({ kernel: "RBF(l)", kernelParams: { l } });
  l[0] = 9;
  assert.deepEqual(model.params.kernelParams, { l: [1, 2, 3] });
  assert.throws(() => at("RBF(l)", { l }), {
    code: "shape-mismatch",
    message: /3 values, but the rows have 2 features/,
  });
  assert.throws(() => at("x[2] * z[2]"), { code: "shape-mismatch", message: /feature 2/ });
});

test("a value that is not finite is an error, whatever it passes through", () => {
  for (const formula of [
    "1 / (x[0] - 3)",
    "exp(log(z[1]))",
    "tanh(sqrt(z[1]))",
    "min(1, sqrt(z[1]))",
    "max(1, z[1]^0.3)",
    "exp(1000)",
    "Matern(0 / 0, 2)",
  ]) {
    assert.throws(() => at(formula), { code: "undefined-formula" }, formula);
  }
  assert.equal(at("exp(log(x[0] - 3)) + tanh(1 / 0) + (x[0] - 3)^1.5"), 1);
});

test("white noise counts for a training row against itself, and not for its copy", () => {
  const [X, options] = [[[1], [1]], { kernel: "WhiteKernel(2)" }];
  assert.deepEqual(plain(kernelMatrix(X, null, options)), [
    [2, 0],
    [0, 2],
  ]);
  assert.deepEqual(plain(kernelMatrix(X, X, options)), [
    [0, 0],
    [0, 0],
  ]);
});

test("the rules prove sums, products and exponentials of kernels, and nothing false", () => {
  const isProven = (kernel) =>
    traitsOf({ kernel }).isDefinite({ kernel, kernelParams: { a: 2, minus: -1 } }) === true;
  const proven = [
    "a * RBF(a) + Matern(1, 0.7) * DotProduct(minus)^3",
    "exp(minus * norm(x - z))",
    "exp(dot(x, z) / a) + WhiteKernel(a)",
    "RationalQuadratic(1, a)",
  ];
  const unproven = [
    "minus * RBF(1)",
    "RBF(1) - RBF(2)",
    "exp(a * sum((x - z)^2))",
    "dot(x, z)^1.5",
    "dot(x, z)^minus",
    "ExpSineSquared(1, 1)",
    "exp(-norm(x - z)^4)",
    "WhiteKernel(minus)",
    "1 / RBF(1)",
    "RationalQuadratic(1, minus)",
  ];
  assert.deepEqual([...proven, ...unproven].filter(isProven), proven);
});

test("checkKernel gives a few rows and weights whose quadratic form is negative", () => {
  const X = normalRows(120, 2, 3);
  const failing = {
    "norm(x - z)": 2,
    "-dot(x, z)": 1,
    "ExpSineSquared(1, 2)": 8,
    "exp(-norm(x - z)^3)": 8,
    sigmoid: 8,
  };
  for (const [kernel, most] of Object.entries(failing)) {
    const { symmetric, positiveDefinite, minEigenvalue, witness } = checkKernel(X, { kernel });
    const { rows, weights, value } = witness;
    const K = plain(
      kernelMatrix(
        rows.map((row) => X[row]),
        null,
        { kernel },
      ),
    );
    const form = K.flatMap((line, i) => line.map((entry, j) => weights[i] * weights[j] * entry)).reduce(
      (a, b) => a + b,
    );
    assert.deepEqual([symmetric, positiveDefinite], [true, false], kernel);
    assert.ok(
      form < 0 && minEigenvalue <= value && rows.length <= most,
      `${kernel}: ${rows.length} rows give ${form}`,
    );
    assertClose(value, form, 1e-12);
  }
});

test("checkKernel passes a kernel of low rank, takes functions and matrices, and finds asymmetry", () => {
  const X = normalRows(60, 2, 3);
  const verdict = (rows, kernel) => {
    const { symmetric, positiveDefinite, witness } = checkKernel(rows, { kernel });
    return [symmetric, positiveDefinite, witness !== null];
  };
  for (const kernel of [
    "rbf",
    "1e12 * x[0] * z[0]",
    "0 * 1",
    "exp(-2 * sum(sin(pi * (x - z) / 2)^2))",
    (A, B) => kernelMatrix(A, B),
  ]) {
    assert.deepEqual(verdict(X, kernel), [true, true, false], String(kernel));
  }
  assert.deepEqual(
    verdict(
      [
        [1, 2],
        [2, 1],
      ],
      "precomputed",
    ),
    [true, false, true],
  );
  assert.deepEqual(verdict(X, "RBF(1) + x[0] - z[0]").slice(0, 2), [false, false]);
  assert.throws(
    () => new KernelFeatures({ kernel: "x[0] * z[1]" }).fitTransform(X),
    /Use a symmetric kernel/,
  );
});

test("a function that is written for two rows is told so", () => {
  const byIndex = (x, z) => Math.exp(-((x[0] - z[0]) ** 2));
  const byMethod = (x, z) => x.reduce((sum, value, k) => sum + value * z[k], 0);
  for (const kernel of [byIndex, byMethod]) {
    assert.throws(() => new SVC({ kernel }).fit([[0], [1]], [0, 1]), /two matrices, not two rows/);
  }
  assert.throws(() => kernelMatrix([[0]], null, { kernel: () => null.oops }), TypeError);
});
