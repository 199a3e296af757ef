// Numbers and names as people write them.

import { wordsOf } from "../../js/inspect/index.js";

export { capitalised, formatCount, wordsOf } from "../../js/inspect/index.js";

/** The least that three decimals can show. */
const LEAST_FIXED = 0.0005;

/**
 * 10 and 0.003, not 1.00e+1; a power of ten only where the zeros would have to be counted.
 * @param {number} value
 * @param {number} [digits] Significant digits. Whole numbers keep all of theirs.
 */
export function formatNumber(value, digits = 3) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  if (size !== 0 && (size < 1e-5 || size >= 1e7)) return rounded.toExponential().replace("e+", "e");
  return String(size >= 10 ** digits ? Math.round(value) : rounded);
}

/**
 * Three decimals where a score is of the order of one, so that a column of them lines up.
 * @param {number | null | undefined} value
 */
export function formatScore(value) {
  if (value === null || value === undefined || Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  // What rounding leaves of an R² of zero.
  if (size < 1e-14) return "0.000";
  return size < 10 && size >= LEAST_FIXED ? value.toFixed(3) : formatNumber(value, 4);
}

/**
 * A score that is read against another, such as a baseline against a model's, needs no more decimals than that has.
 * @param {number | null | undefined} value
 * @param {number | null | undefined} other
 */
export function formatBeside(value, other) {
  const isNegligible = Math.abs(value ?? NaN) < LEAST_FIXED && Math.abs(other ?? NaN) >= LEAST_FIXED;
  return formatScore(isNegligible ? 0 : value);
}

/** 250K and 1.5M, since the room beside an axis is fixed. @param {number} value */
export const formatTick = (value) =>
  Math.abs(value) >= 1e4 && Math.abs(value) < 1e15
    ? value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 6 })
    : formatNumber(value, 6);

/** @param {number} share */
export const formatPercent = (share) => `${formatNumber(100 * share, share < 0.01 ? 1 : 2)}%`;

/**
 * Any value that a parameter or a table's cell can have.
 * @param {unknown} value
 * @param {number} [digits]
 */
export function formatValue(value, digits = 4) {
  if (typeof value === "number") return formatNumber(value, digits);
  if (value === null || value === undefined) return "none";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/**
 * With as many digits as a box of so many characters can show, up to six. Its exponent is never what is lost.
 * @param {unknown} value
 * @param {number} length
 */
export function formatToFit(value, length) {
  if (typeof value !== "number") return formatValue(value);
  const forms = [6, 5, 4, 3, 2, 1].flatMap((digits) => [
    formatNumber(value, digits),
    Number(value.toPrecision(digits)).toExponential().replace("e+", "e"),
  ]);
  return forms.find((text) => text.length <= length) ?? forms[forms.length - 1];
}

/**
 * @param {string} text
 * @param {number} length
 */
export const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/**
 * "a, b and c".
 * @param {readonly string[]} phrases
 * @param {string} [conjunction]
 * @param {string} [pause] Goes before the conjunction.
 */
export const listed = (phrases, conjunction = "and", pause = "") =>
  [phrases.slice(0, -1).join(", "), phrases.at(-1)].filter(Boolean).join(`${pause} ${conjunction} `);

/** @type {Record<string, string>} */
const LABELS = {
  nSamples: "rows",
  nFeatures: "features",
  nClasses: "classes",
  nComponents: "components",
  randomState: "seed",
  testSize: "test",
  validationSize: "validation",
};

/**
 * What a parameter's control is called.
 * @param {string} name
 * @param {object} [owner] Its step. A name in its formula may also be one of the step's own, as alpha often is.
 */
export function labelOf(name, owner = {}) {
  const inFormula = /__(\w+)$/.exec(name)?.[1];
  if (!inFormula) return LABELS[name] ?? wordsOf(name);
  return Object.hasOwn(owner, inFormula) ? `formula's ${inFormula}` : inFormula;
}

/**
 * A script as it is shown. Its rows of data, in JavaScript or in Python, would push the model out of sight.
 * @param {string} script
 */
export const withoutRows = (script) =>
  script.replace(
    /((?:^const [Xy] = |r''')\[\n(?:[^\]\n].*\n){3})[^\]\n][\s\S]*?\n(?=\])/gm,
    "$1  … Copy gives all the rows.\n",
  );
