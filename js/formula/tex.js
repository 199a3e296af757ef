// A formula as TeX. Its names hold only letters, digits and underscores, so none can be a command.
import { parseFormula } from "./parse.js";
import { needsBrackets } from "./print.js";

/** @import { Syntax } from "./parse.js" */

const GREEK = "alpha beta gamma delta epsilon eta theta kappa lambda mu nu pi rho sigma tau phi omega".split(
  " ",
);

/** @param {string} tex */
const bracketed = (tex) => `\\left(${tex}\\right)`;

/** @param {string} name Digits at its end become a subscript. */
function nameTex(name) {
  const [, stem, digits] = /^(.*?)_?(\d*)$/.exec(name) ?? [];
  const word = GREEK.includes(stem)
    ? `\\${stem}`
    : stem.length === 1 && stem !== "_"
      ? stem
      : `\\mathit{${stem.replaceAll("_", "\\_")}}`;
  return `{${stem === "l" ? "\\ell" : word}}${digits && `_{${digits}}`}`;
}

/** @param {number} value */
function numberTex(value) {
  const [digits, power] = String(value).split("e");
  return power ? `${digits === "1" ? "" : `${digits} \\times `}10^{${Number(power)}}` : digits;
}

/** @param {Syntax & { type: "call" }} call */
function callTex({ name, args }) {
  const inner = args.map(tex).join(", ");
  const [first] = args;
  const isSum = first?.type === "operator" && ["+", "-", "negate"].includes(first.name);
  switch (name) {
    case "abs":
      return `\\left|${inner}\\right|`;
    case "norm":
      return `\\left\\|${inner}\\right\\|`;
    case "dot":
      return `\\left\\langle ${inner}\\right\\rangle `;
    case "sqrt":
      return `\\sqrt{${inner}}`;
    case "sum":
    case "prod":
      return `\\${name} ${isSum ? bracketed(inner) : inner}`;
    default:
      return `\\operatorname{${name.replaceAll("_", "\\_")}}${bracketed(inner)}`;
  }
}

/** Whether it ends in a sum or product sign, which would take in whatever follows. @param {Syntax} syntax @returns {boolean} */
const isOpenEnded = (syntax) =>
  syntax.type === "call"
    ? ["sum", "prod"].includes(syntax.name)
    : syntax.type === "operator" &&
      ["*", "negate"].includes(syntax.name) &&
      isOpenEnded(syntax.args[syntax.args.length - 1]);

/** @param {Syntax & { type: "operator" }} operator */
function operatorTex(operator) {
  const { name, args } = operator;
  const [a, b] = args.map(tex);
  if (name === "/") return `\\frac{${a}}{${b}}`;
  const [left, right] = args.map((arg, place) => {
    const isFraction = arg.type === "operator" && arg.name === "/" && name !== "^";
    const isSigned = arg.type === "operator" && arg.name === "negate" && place === 1;
    const runsOn = place === 0 && (name === "*" || name === "^") && isOpenEnded(arg);
    const isPowerOfTen = name === "^" && arg.type === "number" && String(arg.value).includes("e");
    const isNeeded = (needsBrackets(operator, place) && !isFraction) || isSigned || runsOn || isPowerOfTen;
    return isNeeded ? bracketed([a, b][place]) : [a, b][place];
  });
  if (name === "negate") return `-${left}`;
  if (name === "^") return `{${left}}^{${b}}`;
  if (name === "*") return `${left} ${/^(\{*\d|\\frac)/.test(right) ? "\\cdot" : "\\,"} ${right}`;
  return `${left} ${name} ${right}`;
}

/** @param {Syntax} syntax @returns {string} */
function tex(syntax) {
  if (syntax.type === "number") return numberTex(syntax.value);
  if (syntax.type === "name") return nameTex(syntax.name);
  if (syntax.type === "call") return callTex(syntax);
  if (syntax.type === "operator") return operatorTex(syntax);
  const [row] = syntax.args;
  return `{${row.type === "operator" ? bracketed(tex(row)) : tex(row)}}_{${syntax.index}}`;
}

/** @param {string} text */
export const formulaToTex = (text) => tex(parseFormula(text));
