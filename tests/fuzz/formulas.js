// Random formulas that are well formed, each with a plain way to work out its value.
import fc from "fast-check";

export const FEATURES = 3;
export const KERNEL_PARAMS = { a: 0.7, minus: -1.5, l: [0.5, 1, 4] };

const UNARY = {
  abs: Math.abs,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  tanh: Math.tanh,
};
const BINARY = {
  "(%1 + %2)": (u, v) => u + v,
  "(%1 - %2)": (u, v) => u - v,
  "(%1 * %2)": (u, v) => u * v,
  "(%1 / %2)": (u, v) => u / v,
  // C's answers, where JavaScript's differ.
  "(%1^%2)": (u, v) => (u === 1 || (u === -1 && Math.abs(v) === Infinity) ? 1 : u ** v),
  "min(%1, %2)": Math.min,
  "max(%1, %2)": Math.max,
};

/** `at(pair, k)` is the value for feature k. `pair.round` is applied to each result, to find how it matters. */
const part = (text, at) => ({ text, at: (pair, k) => pair.round(at(pair, k)) });
const over = (row, pair) => Array.from({ length: FEATURES }, (_, k) => row.at(pair, k));
const total = (values) => values.reduce((sum, value) => sum + value);
const squares = ({ x, z }) => total(x.map((value, k) => ((value - z[k]) / KERNEL_PARAMS.l[k]) ** 2));

const unary = (argument) =>
  fc.oneof(
    fc
      .tuple(fc.constantFrom(...Object.keys(UNARY)), argument)
      .map(([name, u]) => part(`${name}(${u.text})`, (pair, k) => UNARY[name](u.at(pair, k)))),
    argument.map((u) => part(`(-${u.text})`, (pair, k) => -u.at(pair, k))),
    argument.map((u) => part(`(${u.text}**2)`, (pair, k) => u.at(pair, k) ** 2)),
  );
const binary = (first, second) =>
  fc
    .tuple(fc.constantFrom(...Object.keys(BINARY)), first, second)
    .map(([form, u, v]) =>
      part(form.replace("%1", u.text).replace("%2", v.text), (pair, k) =>
        BINARY[form](u.at(pair, k), v.at(pair, k)),
      ),
    );

const NUMBERS = [
  ...[0, 0.5, 1, 2, 3].map((value) => ({ text: String(value), at: () => value })),
  ...["a", "minus"].map((name) => ({ text: name, at: () => KERNEL_PARAMS[name] })),
  part("RBF(l)", (pair) => Math.exp(-squares(pair) / 2)),
  part("Matern(l, 0.5)", (pair) => Math.exp(-Math.sqrt(squares(pair)))),
  part("RationalQuadratic(l, a)", (pair) => (1 + squares(pair) / 1.4) ** -0.7),
  part("WhiteKernel(a)", () => 0),
];
const ROWS = [
  part("x", ({ x }, k) => x[k]),
  part("z", ({ z }, k) => z[k]),
  part("l", (_, k) => KERNEL_PARAMS.l[k]),
  part("(x - z)", ({ x, z }, k) => x[k] - z[k]),
  part("((z - x) / l)", ({ x, z }, k) => (z[k] - x[k]) / KERNEL_PARAMS.l[k]),
  part("(x * z)", ({ x, z }, k) => x[k] * z[k]),
  part("min(z, x)", ({ x, z }, k) => Math.min(x[k], z[k])),
];

export const { number: formulas } = fc.letrec((tie) => {
  const [number, row] = [tie("number"), tie("row")];
  const shape = { maxDepth: 5, depthSize: "medium", depthIdentifier: "formula" };
  return {
    row: fc.oneof(
      shape,
      fc.constantFrom(...ROWS),
      unary(row),
      binary(row, row),
      binary(row, number),
      binary(number, row),
    ),
    number: fc.oneof(
      shape,
      fc.constantFrom(...NUMBERS),
      unary(number),
      binary(number, number),
      row.map((v) => part(`sum(${v.text})`, (pair) => total(over(v, pair)))),
      row.map((v) =>
        part(`prod(${v.text})`, (pair) => over(v, pair).reduce((product, value) => product * value)),
      ),
      row.map((v) =>
        part(`norm(${v.text})`, (pair) => Math.sqrt(total(over(v, pair).map((value) => value ** 2)))),
      ),
      fc
        .tuple(row, row)
        .map(([u, v]) =>
          part(`dot(${u.text}, ${v.text})`, (pair) =>
            total(over(u, pair).map((value, k) => value * v.at(pair, k))),
          ),
        ),
      fc.tuple(row, fc.nat(FEATURES - 1)).map(([v, k]) => part(`${v.text}[${k}]`, (pair) => v.at(pair, k))),
    ),
  };
});
