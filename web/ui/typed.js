// A value typed into a box, and why one is refused.
import { formatCount, formatValue, listed, shorten } from "../shared/format.js";

/**
 * What a box needs of a schema's parameter.
 * @typedef {Pick<import("../../js/inspect/index.js").Param<any>, "type" | "accepts" | "expected" | "choices">} Rule
 */

/** "1,000" is one or a thousand, and is refused. */
const AMBIGUOUS = /^-?[1-9]\d{0,2},\d{3}$/;

/** @param {string} text */
const tidied = (text) => text.trim().toLowerCase().replace("−", "-");

/**
 * @param {string} text "0,5" is a half.
 * @param {Rule} rule
 */
export function parseTyped(text, rule) {
  const typed = tidied(text);
  const choice = rule.choices?.find((known) => formatValue(known) === typed);
  if (choice !== undefined) return choice;
  return typed === "" || AMBIGUOUS.test(typed) ? Number.NaN : Number(typed.replace(",", "."));
}

/**
 * Offers only what a box takes: a number, or a choice as it is typed. The library may take a list or null as well.
 * @param {string} text
 * @param {string} label
 * @param {Rule} rule
 */
export function refusalOf(text, label, { expected, choices = [], accepts }) {
  const typed = tidied(text);
  if (AMBIGUOUS.test(typed)) {
    return `“${typed}” can be read in two ways. Type ${typed.replace(",", "")} or ${typed.replace(",", ".")}.`;
  }
  const numbers = expected
    .split(", or ")[0]
    .replace(/(?<![.\d])\d{5,}/g, (digits) => formatCount(Number(digits)))
    .replaceAll("e+", "e");
  const words = choices.filter((choice) => accepts(choice)).map((choice) => `“${formatValue(choice)}”`);
  const what = words.length > 0 ? `${numbers}, or ${listed(words, "or")}` : numbers;
  return `${typed ? `“${shorten(text.trim(), 24)}” will not do` : "The box is empty"}: ${label} must be ${what}.`;
}
