// From a formula's text to its syntax tree. The text is data: nothing here or below ever runs it.

import jsep from "jsep";
import { counted, KernelscopeError, show } from "../core/errors.js";
import { remembering } from "./remember.js";

const FORMULA_LIMITS = { length: 1000, depth: 32 };

/**
 * @typedef {{ start: number, end: number }} Span `text.slice(start, end)` is the part that is meant.
 * @typedef {Span & (
 *   | { type: "number", value: number }
 *   | { type: "name", name: string }
 *   | { type: "call", name: string, args: Syntax[] }
 *   | { type: "operator", name: "+" | "-" | "*" | "/" | "^" | "negate", args: Syntax[] }
 *   | { type: "index", index: number, args: Syntax[] }
 * )} Syntax
 */

/**
 * @param {Span} span
 * @param {string} problem Finishes "At character 5 of the formula, ...", and goes on to the remedy.
 * @param {string} [suggestion] What to write in place of the span.
 */
export const mistake = ({ start, end }, problem, suggestion) =>
  new KernelscopeError("invalid-formula", `At character ${start + 1} of the formula, ${problem}`, {
    values: { start, end, mistake: problem, ...(suggestion && { suggestion }) },
  });

/** @param {number} start @returns {Span} */
const at = (start, length = 1) => ({ start, end: start + length });

/** What a typeset formula leaves behind when it is pasted. */
const TYPED_AS = new Map(
  Object.entries({
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "⋅": "*",
    "÷": "/",
    "²": "^2",
    "³": "^3",
    π: "pi",
    γ: "gamma",
    "{": "(",
    "}": ")",
  }),
);

/** @param {string} text */
function checkCharacters(text) {
  const found = /[^\w \t\r\n.,+\-*/^()[\]]/u.exec(text);
  if (!found) return;
  const [character] = found;
  const typed = TYPED_AS.get(character) ?? (/\s/.test(character) ? " " : undefined);
  const remedy = "|‖".includes(character)
    ? "Write abs(v) or norm(v)."
    : typed
      ? `Write ${show(typed)}.`
      : "Use letters, numbers, brackets and + - * / ^.";
  throw mistake(at(found.index, character.length), `${show(character)} has no meaning. ${remedy}`, typed);
}

const DOTTED = "a name has a dot in it. Write functions alone, as in exp(v).";
const MISSING_OPERATOR = "an operator is missing. To multiply, write *.";

/**
 * jsep reads JavaScript's expressions. These overrides add places, give powers the precedence that they have in
 * maths, and refuse lists. They leave jsep's own settings, which are global, as they are.
 */
class Parser extends /** @type {any} */ (jsep).Jsep {
  depth = 0;

  /** @param {string} description jsep's. @returns {never} */
  throwError(description) {
    const closing = /^(?:Unclosed|Expected) ([([)])/.exec(description)?.[1];
    if (description.startsWith("Variable names")) throw mistake(at(this.index), MISSING_OPERATOR);
    if (this.index >= this.expr.length) {
      const lack = closing ? `${show(closing === "[" ? "]" : ")")} is missing.` : "the text ends too soon.";
      throw mistake(at(this.expr.length, 0), lack);
    }
    const hint =
      this.char === "," ? " It belongs between a function's arguments; write decimals as 0.5." : "";
    throw mistake(at(this.index), `${show(this.char)} is out of place.${hint}`);
  }

  /** @param {number} [closing] */
  gobbleExpressions(closing) {
    const node = this.gobbleExpression();
    if (!node || (this.index < this.expr.length && this.code !== closing)) this.throwError("");
    return [node];
  }

  gobbleIdentifier() {
    const start = this.index;
    return { ...super.gobbleIdentifier(), start, end: this.index };
  }

  /** A sign reads its argument by this method too, so -x^2 is -(x^2). @returns {any} */
  gobbleToken() {
    this.gobbleSpaces();
    const start = this.index;
    if (++this.depth > FORMULA_LIMITS.depth) {
      throw mistake(
        at(start),
        `brackets, signs and powers nest more than ${FORMULA_LIMITS.depth} deep. Simplify it.`,
      );
    }
    let node = super.gobbleToken();
    if (node) {
      node = { start, end: this.expr.slice(0, this.index).trimEnd().length, ...node };
      this.gobbleSpaces();
      if (/[\w(]/.test(this.char)) throw mistake(at(this.index), MISSING_OPERATOR);
      const power = ["^", "**"].find((sign) => this.expr.startsWith(sign, this.index));
      if (power) {
        this.index += power.length;
        const right = this.gobbleToken() || this.throwError("");
        node = { type: "BinaryExpression", operator: "^", left: node, right };
      }
    }
    this.depth--;
    return node;
  }
}

/**
 * @param {any} node jsep's.
 * @param {Span} [outer] For a link of a chain such as f(x)[0], which has no place of its own.
 * @returns {Syntax}
 */
function toSyntax(node, outer) {
  const span = { start: node.start ?? outer?.start, end: node.end ?? outer?.end };
  switch (node.type) {
    case "BinaryExpression": {
      const args = [node.left, node.right].map((/** @type {any} */ child) => toSyntax(child));
      return {
        start: args[0].start,
        end: args[1].end,
        ...(node.end && span),
        type: "operator",
        name: node.operator,
        args,
      };
    }
    case "UnaryExpression":
      if (node.operator === "+") return toSyntax(node.argument);
      return { ...span, type: "operator", name: "negate", args: [toSyntax(node.argument)] };
    case "CallExpression":
      if (node.callee.type !== "Identifier")
        throw mistake(span, node.callee.computed === false ? DOTTED : MISSING_OPERATOR);
      return {
        ...span,
        start: node.callee.start,
        type: "call",
        name: node.callee.name,
        args: node.arguments.map((/** @type {any} */ child) => toSyntax(child)),
      };
    case "MemberExpression": {
      if (!node.computed) throw mistake(span, DOTTED);
      const index = node.property.value;
      if (!Number.isInteger(index) || index >= 2 ** 31) {
        throw mistake(toSyntax(node.property), "a feature must be a whole number from 0, as in x[0].");
      }
      return { ...span, type: "index", index, args: [toSyntax(node.object, span)] };
    }
    case "ArrayExpression":
      throw mistake(span, "there is a list. Give it a name in kernelParams; to group, use ( ).");
    default:
      if (typeof node.value !== "number")
        return { ...span, type: "name", name: node.name ?? node.raw ?? "this" };
      if (!Number.isFinite(node.value)) throw mistake(span, `${show(node.raw)} is too large a number.`);
      return { ...span, type: "number", value: node.value };
  }
}

/** @type {(text: string) => Syntax} */
export const parseFormula = remembering((text) => {
  const { length } = FORMULA_LIMITS;
  if (text.length > length) {
    throw mistake(
      { start: length, end: text.length },
      `the text passes the limit of ${counted(length, "character")}. Shorten it.`,
    );
  }
  checkCharacters(text);
  return toSyntax(new /** @type {any} */ (Parser)(text).parse());
});

/**
 * Every part of a formula, in the order in which they begin.
 * @param {Syntax} syntax
 * @returns {Syntax[]}
 */
export const partsOf = (syntax) => [syntax, ...("args" in syntax ? syntax.args.flatMap(partsOf) : [])];
