// A formula's TeX, set as MathML.
import temml from "temml";
import { KernelscopeError, show } from "../../core/errors.js";

const GROUP = String.raw`\{(?:\\.|[^\\{}]|\{(?:\\.|[^\\{}])*\})*\}`;
const NAME = String.raw`\s*\{?\s*(\\[a-zA-Z]+)\s*\}?\s*`;
const COMMAND = new RegExp(
  String.raw`\\(?:(?:re)?new|provide)command\*?${NAME}(?:\[(\d)\]\s*(?:\[([^\]]*)\]\s*)?)?`,
  "g",
);
const OPERATOR = new RegExp(String.raw`\\DeclareMathOperator(\*?)${NAME}(${GROUP})`, "g");
/** After a number, but not after the 2 of "x^2 % a comment". */
const PERCENT =
  /(?<=\d|\d\\[, ;]|(?<![\^_\d.])[\d.]*\d +)%(?![ \t]*\n)|(?<=\\text\w*\{[^{}\n]*)(?<!\\)%(?=[^\n]*\})/g;
const COMMENT = /(?<!\\)(?:\\\\)*%.*/;

/**
 * Temml forgets LaTeX's definitions at the end of their formula, and keeps only those of \gdef.
 * @param {string} tex
 */
const withLastingMacros = (tex) =>
  tex.replace(OPERATOR, "\\gdef$2{\\operatorname$1$3}").replace(COMMAND, (_, name, count = 0, optional) => {
    const slots = Array.from({ length: Number(count) }, (_, i) => `#${i + 1}`).join("");
    if (optional === undefined) return `\\gdef${name}${slots}`;
    const inner = `${name}@with`;
    return `\\gdef${name}{\\@ifnextchar[{${inner}}{${inner}[${optional}]}}\\gdef${inner}[#1]${slots.slice(2)}`;
  });

/**
 * @param {string} tex
 * @param {boolean} displayMode
 * @param {Record<string, unknown>} macros
 */
function mathmlOf(tex, displayMode, macros) {
  if (/\\(eq)?ref\b/.test(tex)) {
    throw new KernelscopeError(
      "invalid-maths",
      "\\ref is not supported. Number the formula with \\tag{1}, and write (1).",
    );
  }
  try {
    const options = { displayMode, throwOnError: true, macros };
    const lasting = withLastingMacros(tex);
    const mathml = temml.renderToString(lasting, options);
    if (/<m[inost]/.test(mathml)) return mathml;
    // A formula that shows nothing is there to define macros for the others.
    temml.renderToString(lasting.replace(/\\def\b/g, "\\gdef"), options);
    return "";
  } catch (cause) {
    const reason = /** @type {Error} */ (cause).message
      .replace(/\s+/g, " ")
      .replace(/ at (position|end of input).*/, "");
    const quoted = tex.trim().replace(/\s+/g, " ").slice(0, 60);
    throw new KernelscopeError("invalid-maths", `${reason.trim()}, in the formula ${quoted}`, { cause });
  }
}

/**
 * @param {string} tex
 * @param {boolean} isDisplay
 * @param {Record<string, unknown>} macros Gains what `tex` defines.
 * @returns {{ mathml: string, hidden?: string }} `hidden` warns of a "%" that may not have been meant as a comment.
 */
export function typeset(tex, isDisplay, macros) {
  const escaped = tex.replace(PERCENT, "\\%");
  /** @param {string} source @param {boolean} expectsComments */
  const set = (source, expectsComments) => {
    const comment = expectsComments ? undefined : COMMENT.exec(source)?.[0];
    return {
      mathml: mathmlOf(source, isDisplay, macros),
      hidden:
        comment &&
        `In TeX, % starts a comment, so ${show(comment)} is not shown. Write \\% for a percent sign.`,
    };
  };
  try {
    return set(escaped, isDisplay && tex.includes("\n"));
  } catch (error) {
    if (escaped === tex) throw error;
    return set(tex, false);
  }
}

/** @param {string} part */
const grouped = (part = "") => (/^(?:.|[\d.]+)$/u.test(part) ? part : `(${part})`);

/** @type {Record<string, (parts: string[]) => string>} */
const ON_ONE_LINE = {
  msup: ([base, power]) => `${base}${power === "′" ? power : `^${grouped(power)}`}`,
  msub: ([base, index]) => `${base}_${grouped(index)}`,
  msubsup: ([base, index, power]) => `${base}_${grouped(index)}^${grouped(power)}`,
  mfrac: ([above, below]) => `${grouped(above)}/${grouped(below)}`,
  msqrt: (parts) => `√${grouped(parts.join(""))}`,
};

/**
 * A formula for where only text can stand, such as a window's title: "γ", "x^2", "1/(2n)".
 * @param {string} mathml
 * @returns {string} With its entities still escaped.
 */
export function plainMaths(mathml) {
  /** @type {string[][]} The parts so far of each element that is open. */
  const open = [[]];
  for (const [piece, closed] of mathml.matchAll(/<\/(\w+)>|<[^>]*>|[^<]+/g)) {
    if (closed) {
      const parts = open.pop() ?? [];
      open.at(-1)?.push(ON_ONE_LINE[closed]?.(parts) ?? parts.join(""));
    } else if (piece[0] === "<") open.push([]);
    else open.at(-1)?.push(piece);
  }
  return open[0].join("").replace(/\p{Cf}/gu, "");
}
