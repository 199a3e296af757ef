// A comma may part two values, mark decimals or group thousands. This finds each way in which a list may be meant.
import { parseTyped } from "../../ui/typed.js";

const THOUSANDS = /^[-−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const DECIMAL = /^[-−]?\d*,\d+(e[-−+]?\d+)?$/i;
/** No one writes a number so, which makes it the tail of one. */
const LEADING_ZERO = /^0\d/;

/**
 * @param {string} text
 * @returns {string[][]} The words of each reading, with a point as their decimal mark. The plainest comes first.
 */
function wordings(text) {
  const joined = text.replace(/(?<=\d)\s(?=0\d\d\b)/g, "");
  const words = joined.split(/,*[\s;]+,*|^,+|,+$/).filter(Boolean);
  const unsure = words.filter((word) => word.includes(","));
  if (unsure.length === 0) return [words];
  const parted = words.flatMap((word) => word.split(",").filter(Boolean));
  const canPart = !text.includes(";") && !parted.some((word) => LEADING_ZERO.test(word));
  const canGroup = unsure.every((word) => THOUSANDS.test(word));
  // Where ", " parts the values, or a point marks decimals, only "0,5" and the like still speak for a decimal comma.
  const isAgainstDecimals =
    (canPart || canGroup) && /,\s|\./.test(text) && !unsure.some((word) => /^[-−]?0,/.test(word));
  const canMarkDecimals = !isAgainstDecimals && unsure.every((word) => DECIMAL.test(word));
  const readings = [
    ...(canMarkDecimals ? [words.map((word) => word.replace(",", "."))] : []),
    ...(canGroup ? [words.map((word) => word.replaceAll(",", ""))] : []),
  ];
  if (canPart) return [parted, ...readings];
  return readings.length > 0 ? readings : [words];
}

/**
 * @param {string} text
 * @param {import("../../ui/typed.js").Rule} rule
 * @returns {{ readings: unknown[][], wrong?: string }} Those that the rule accepts; or with none, a word that it refuses.
 */
export function readList(text, rule) {
  const all = wordings(text.trim());
  const wrongIn = (/** @type {string[]} */ words) =>
    words.length === 0 ? "" : words.find((word) => !rule.accepts(parseTyped(word, rule)));
  const readings = all
    .filter((words) => wrongIn(words) === undefined)
    .map((words) => [...new Set(words.map((word) => parseTyped(word, rule)))]);
  return readings.length > 0 ? { readings } : { readings, wrong: wrongIn(all[0]) };
}
