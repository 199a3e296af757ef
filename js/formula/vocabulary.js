// The names that a formula knows by itself.

import { parseFormula, partsOf } from "./parse.js";
import { remembering } from "./remember.js";

/** @import { Operation } from "./graph.js" */

/** @type {Record<string, Operation>} Each works feature by feature on rows. */
export const ELEMENTWISE = {
  abs: "KS_OP_ABS",
  exp: "KS_OP_EXP",
  log: "KS_OP_LOG",
  sqrt: "KS_OP_SQRT",
  sin: "KS_OP_SIN",
  cos: "KS_OP_COS",
  tanh: "KS_OP_TANH",
  min: "KS_OP_MIN",
  max: "KS_OP_MAX",
};

/** The arguments of each function, by name. */
export const FUNCTIONS = {
  ...Object.fromEntries(Object.keys(ELEMENTWISE).map((name) => [name, ["v"]])),
  min: ["u", "v"],
  max: ["u", "v"],
  sum: ["v"],
  prod: ["v"],
  norm: ["v"],
  dot: ["u", "v"],
};

const SQUARES = "sum(((x - z) / l)^2)";

/**
 * The kernels of `sklearn.gaussian_process.kernels`. Only `l` may be a list, and only where `takesList` says so.
 * `sameRow` and `matern` are known to these bodies alone.
 * @type {Record<string, { args: string[], body: string, takesList?: boolean }>}
 */
export const KERNELS = {
  RBF: { args: ["l"], body: `exp(-0.5 * ${SQUARES})`, takesList: true },
  Matern: { args: ["l", "nu"], body: `matern(${SQUARES}, nu)`, takesList: true },
  RationalQuadratic: { args: ["l", "alpha"], body: `(1 + 0.5 / alpha * ${SQUARES})^-alpha`, takesList: true },
  ExpSineSquared: { args: ["l", "period"], body: "exp(-2 / l^2 * sin(pi / period * norm(x - z))^2)" },
  DotProduct: { args: ["sigma0"], body: "sigma0^2 + dot(x, z)" },
  WhiteKernel: { args: ["noise"], body: "noise * sameRow" },
};

/** Matern's kernel in t = sqrt(2 nu) d / l, at the values of nu where it needs no integral. */
export const CLOSED_MATERN = new Map([
  [0.5, "exp(-t)"],
  [1.5, "(1 + t) * exp(-t)"],
  [2.5, "(1 + t + t^2 / 3) * exp(-t)"],
]);

export const NU_RANGE = { min: 0.1, max: 1000 };

export const BUILT_IN_NAMES = ["x", "z", "pi", ...Object.keys(FUNCTIONS), ...Object.keys(KERNELS)];

/**
 * The names that a formula needs values for, in the order in which they first appear.
 * @type {(text: string) => readonly string[]}
 */
export const namesIn = remembering((text) => {
  const names = partsOf(parseFormula(text)).flatMap((part) => (part.type === "name" ? part.name : []));
  return [...new Set(names)].filter((name) => !BUILT_IN_NAMES.includes(name));
});

/**
 * Those that stand for a Matern kernel's nu, which is chosen and never tuned.
 * @param {string} text
 */
export const smoothnessNames = (text) =>
  partsOf(parseFormula(text)).flatMap((part) => {
    const nu = part.type === "call" && part.name === "Matern" ? part.args[1] : undefined;
    return nu?.type === "name" ? nu.name : [];
  });
