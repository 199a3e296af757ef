// The parser on any text, and the compiler and evaluator against a plain interpreter.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { traitsOf } from "../../js/estimators/kernels/index.js";
import { checkKernel, KernelscopeError, kernelMatrix, RandomState } from "../../js/index.js";
import { typeset } from "../../web/figure/formula/typeset.js";
import { FEATURES, formulas, KERNEL_PARAMS as kernelParams } from "./formulas.js";

const effort = { numRuns: Number(process.env.FUZZ_RUNS ?? 2000), seed: Number(process.env.FUZZ_SEED ?? 1) };
const random = new RandomState(0);
const [X, Z] = [2, 5].map((rows) =>
  Array.from({ length: rows }, () => Array.from(random.uniform(0.1, 2, FEATURES))),
);

const TOKENS = [
  ..."x z l a pi gamma exp sum dot min RBF Matern matern sameRow this true null constructor __proto__".split(
    " ",
  ),
  ..."( ( ) ) [ ] , . + - * / ^ ** 0 1 2.5 1e 1e400 9999999999 ; ? ' $ \\ < π".split(" "),
  " ",
  "\n",
];
const token = fc.constantFrom(...TOKENS);
const damaged = fc.tuple(formulas, fc.nat(), fc.nat(3), token).map(([{ text }, place, cut, added]) => {
  const at = place % text.length;
  return text.slice(0, at) + added + text.slice(at + cut);
});
const texts = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.array(token).map((tokens) => tokens.join("")),
  damaged,
);

test("any text gives finite values and MathML, or an error that points into it", () => {
  const outcomes = new Set();
  const holds = (kernel) => {
    try {
      assert.ok(kernelMatrix(X, Z, { kernel, kernelParams }).data.every(Number.isFinite));
      assert.ok(typeset(kernel).length > 1);
      outcomes.add("values");
    } catch (error) {
      if (!(error instanceof KernelscopeError) || error.code === "internal") throw error;
      outcomes.add(error.code);
      const { start, end } = error.code === "invalid-formula" ? error.values : { start: 0, end: 0 };
      assert.ok(start >= 0 && start <= end && end <= kernel.length, `${start} to ${end}`);
    }
  };
  fc.assert(fc.property(texts, holds), effort);
  assert.ok(["values", "invalid-formula", "invalid-option"].every((outcome) => outcomes.has(outcome)));
});

/** Null where a value is not finite on the way, or where rounding could matter. */
function interpreted({ at }) {
  let isTame = true;
  const matrix = (error) => {
    const round = (value) => {
      isTame &&= value === 0 || (Math.abs(value) < 1e100 && Math.abs(value) > 1e-100);
      return value * (1 + error * random.uniform(-1, 1));
    };
    return X.flatMap((x) => Z.map((z) => at({ x, z, round })));
  };
  const [exact, ...shaken] = [0, 1e-13, 1e-13].map(matrix);
  const isSteady = shaken.every((values) =>
    values.every((value, i) => Math.abs(value - exact[i]) <= 1e-10 * Math.abs(exact[i])),
  );
  return isTame && isSteady ? exact : null;
}

test("a compiled formula has the values that a plain interpreter gives", () => {
  let compared = 0;
  const holds = (formula) => {
    const want = interpreted(formula);
    if (!want || formula.text.length > 990) return;
    const { data } = kernelMatrix(X, Z, { kernel: `(${formula.text})`, kernelParams });
    for (const [i, value] of want.entries()) {
      assert.ok(
        Math.abs(data[i] - value) <= 1e-9 * Math.abs(value),
        `${formula.text} is ${data[i]}, not ${value}`,
      );
    }
    compared++;
  };
  fc.assert(fc.property(formulas, holds), effort);
  assert.ok(compared > effort.numRuns / 2, `only ${compared} were compared`);
});

test("a formula that the rules prove to be a kernel passes the check", () => {
  const rows = Array.from({ length: 12 }, () => Array.from(random.normal(0, 0.7, FEATURES)));
  let proven = 0;
  const holds = ({ text }) => {
    const options = { kernel: `(${text})`, kernelParams };
    if (text.length > 990 || !traitsOf(options).isDefinite(options)) return;
    try {
      assert.ok(checkKernel(rows, options).positiveDefinite, text);
      proven++;
    } catch (error) {
      if (error.code !== "undefined-formula") throw error;
    }
  };
  fc.assert(fc.property(formulas, holds), effort);
  assert.ok(proven > effort.numRuns / 20, `only ${proven} were proven`);
});
