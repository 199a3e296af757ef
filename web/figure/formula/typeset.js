// A formula as MathML, which browsers set by themselves.
import { mathml } from "lit";
import { needsBrackets, parseFormula } from "../../../js/inspect/index.js";

/** @typedef {ReturnType<typeof parseFormula>} Syntax */

const GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho";
const LETTERS = new Map([
  ...GREEK.split(" ").map((name, i) => /** @type {const} */ ([name, String.fromCodePoint(0x3b1 + i)])),
  ...Object.entries({ sigma: "σ", tau: "τ", phi: "φ", psi: "ψ", omega: "ω", l: "ℓ" }),
]);
/** @type {Record<string, string>} */
const FENCES = { abs: "||", norm: "‖‖", dot: "⟨⟩" };
/** @type {Record<string, string>} */
const SIGNS = { sum: "∑", prod: "∏", "+": "+", "-": "−", "/": "/" };

/** @type {(inner: unknown, fences?: string) => unknown} */
const fenced = (inner, [open, close] = "()") =>
  mathml`<mrow><mo>${open}</mo><mrow>${inner}</mrow><mo>${close}</mo></mrow>`;

/** @type {(syntax: Syntax | undefined, ...names: string[]) => boolean} */
const isOperator = (syntax, ...names) => syntax?.type === "operator" && names.includes(syntax.name);

/** @param {string} name Digits at its end become a subscript. */
function setName(name) {
  const [, stem, digits] = /^(.+?)_?(\d*)$/.exec(name) ?? [];
  const letter = mathml`<mi>${LETTERS.get(stem) ?? stem}</mi>`;
  return digits ? mathml`<msub>${letter}<mn>${digits}</mn></msub>` : letter;
}

/** @param {number} value */
function setNumber(value) {
  const [digits, power] = String(value).split("e");
  if (!power) return mathml`<mn>${digits}</mn>`;
  const tens = mathml`<msup><mn>10</mn><mn>${power.replace("+", "").replace("-", "−")}</mn></msup>`;
  return digits === "1" ? tens : mathml`<mrow><mn>${digits}</mn><mo>×</mo>${tens}</mrow>`;
}

/** @param {Syntax & { type: "call" }} call */
function setCall({ name, args }) {
  const inner = args.map((arg, i) => (i > 0 ? mathml`<mo>,</mo>${set(arg)}` : set(arg)));
  if (Object.hasOwn(FENCES, name)) return fenced(inner, FENCES[name]);
  if (name === "sqrt") return mathml`<msqrt>${inner}</msqrt>`;
  if (!Object.hasOwn(SIGNS, name)) return mathml`<mrow><mi>${name}</mi>${fenced(inner)}</mrow>`;
  const term = isOperator(args[0], "+", "-", "negate") ? fenced(inner) : inner;
  return mathml`<mrow><mo largeop="false">${SIGNS[name]}</mo>${term}</mrow>`;
}

/** Whether it ends in a sum or product sign, which would take in whatever follows. @type {(syntax: Syntax) => boolean} */
const isOpenEnded = (syntax) =>
  syntax.type === "call"
    ? Object.hasOwn(SIGNS, syntax.name)
    : "args" in syntax &&
      isOperator(syntax, "*", "negate") &&
      isOpenEnded(syntax.args[syntax.args.length - 1]);

/** @type {(syntax: Syntax) => boolean} */
const hasDivision = (syntax) =>
  isOperator(syntax, "/") || ("args" in syntax && syntax.args.some(hasDivision));

/** A fraction of fractions would be too tall, so it is written with a slash. @type {(syntax: Syntax) => boolean} */
const isStacked = (syntax) => "args" in syntax && isOperator(syntax, "/") && !syntax.args.some(hasDivision);

/** @param {Syntax & { type: "operator" }} operator */
function setOperator(operator) {
  const { name, args } = operator;
  if (isStacked(operator)) return mathml`<mfrac>${set(args[0])}${set(args[1])}</mfrac>`;
  const [left, right] = args.map((arg, place) => {
    const isFraction = isStacked(arg) && name !== "^";
    const isSigned = isOperator(arg, "negate") && place === 1;
    const runsOn = place === 0 && isOperator(operator, "*", "/", "^") && isOpenEnded(arg);
    const isPowerOfTen = name === "^" && arg.type === "number" && String(arg.value).includes("e");
    const isNeeded = (needsBrackets(operator, place) && !isFraction) || isSigned || runsOn || isPowerOfTen;
    return isNeeded ? fenced(set(arg)) : set(arg);
  });
  if (name === "negate") return mathml`<mrow><mo>−</mo>${left}</mrow>`;
  if (name === "^") return mathml`<msup>${left}${set(args[1])}</msup>`;
  if (name !== "*") return mathml`<mrow>${left}<mo>${SIGNS[name]}</mo>${right}</mrow>`;
  // Side by side, 2 and 3 would read as 23.
  const needsDot = args[1].type === "number" || isOperator(args[1], "/", "^", "*");
  return mathml`<mrow>${left}${needsDot ? mathml`<mo>⋅</mo>` : mathml`<mspace width="0.17em"></mspace>`}${right}</mrow>`;
}

/** One element. @param {Syntax} syntax @returns {unknown} */
function set(syntax) {
  if (syntax.type === "number") return setNumber(syntax.value);
  if (syntax.type === "name") return setName(syntax.name);
  if (syntax.type === "call") return setCall(syntax);
  if (syntax.type === "operator") return setOperator(syntax);
  const [row] = syntax.args;
  return mathml`<msub>${row.type === "operator" ? fenced(set(row)) : set(row)}<mn>${syntax.index}</mn></msub>`;
}

/**
 * The terms of a sum, each with its sign. MathML breaks no lines, so each is set on its own.
 * @param {Syntax} syntax
 * @returns {unknown[]}
 */
function termsOf(syntax) {
  if (syntax.type !== "operator" || !isOperator(syntax, "+", "-")) return [set(syntax)];
  const [rest, last] = syntax.args;
  const term = isOperator(last, "+", "-", "negate") ? fenced(set(last)) : set(last);
  return [...termsOf(rest), mathml`<mo form="infix">${SIGNS[syntax.name]}</mo>${term}`];
}

/**
 * The contents of some `<math>` elements that read "k(x, z) = ...", with a possible line break between them.
 * @param {string} text
 */
export const typeset = (text) => [
  mathml`<mi>k</mi>${fenced(mathml`<mi>x</mi><mo>,</mo><mi>z</mi>`)}<mo form="infix">=</mo>`,
  ...termsOf(parseFormula(text)),
];
