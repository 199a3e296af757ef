// What writing a formula in another notation has in common: brackets only where they are needed.

/**
 * @import { Syntax } from "./parse.js"
 * @typedef {Syntax & { type: "operator" }} Operator
 */

const PRECEDENCE = { "+": 1, "-": 1, "*": 2, "/": 2, negate: 3, "^": 4 };

/**
 * Whether an operator's argument must be in brackets to keep its meaning, and its order of evaluation.
 * @param {Operator} operator
 * @param {number} place
 */
export function needsBrackets({ name, args }, place) {
  const argument = args[place];
  if (argument.type !== "operator") return false;
  const gap = PRECEDENCE[argument.name] - PRECEDENCE[name];
  const isOnBoundSide = name === "^" ? place === 1 : place === 0 && name !== "negate";
  return gap < 0 || (gap === 0 && !isOnBoundSide);
}
