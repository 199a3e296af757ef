// A lesson's questions, and the marking of an answer. The page and the command both mark with this.

/**
 * @typedef {object} Option
 * @property {string} text As the author typed it. An answer names an option by this, so their order may change.
 * @property {string} html
 * @property {boolean} [isRight] Like `feedback`, it is left out of an assignment.
 * @property {string} [feedback] As HTML.
 *
 * @typedef {object} Question
 * @property {"one" | "several" | "number" | "text"} kind
 * @property {string} id
 * @property {string} name Such as "Question 2".
 * @property {string} prompt Its first paragraph, as plain text.
 * @property {number} points
 * @property {string} version Changes with its words, and not with its answer.
 * @property {Option[]} [options]
 * @property {{ value: number, tolerance: number }} [answer] Of a number. It is left out of an assignment.
 *
 * @typedef {string | string[]} Answer The texts of the chosen options, or what was typed.
 * @typedef {"right" | "wrong" | "blank" | "unreadable" | "unmarked"} Verdict "unreadable" is no number, or no option
 *   of this question.
 */

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const IN_THOUSANDS = /^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;
/** A decimal such as 0.96 is not exactly 0.01 from 0.95. */
const ROUNDING = 1e-12;

/**
 * What a typed number may mean: "1,250" is 1250 or 1.25, and "95%" is 0.95, or 95 to a question about percentages.
 * @param {string} typed
 * @returns {number[]} None if it is no number.
 */
export function readingsOf(typed) {
  const text = typed.normalize("NFKC").replace("−", "-").trim();
  const isPercentage = text.endsWith("%");
  const digits = (isPercentage ? text.slice(0, -1).trimEnd() : text).replace(/(?<=\d) (?=\d{3}\b)/g, "");
  return [digits.replace(",", "."), ...(IN_THOUSANDS.test(digits) ? [digits.replaceAll(",", "")] : [])]
    .filter((spelling) => NUMBER.test(spelling))
    .map(Number)
    .flatMap((value) => (isPercentage ? [value / 100, value] : [value]));
}

/** @param {Answer | undefined} answer */
export const isBlank = (answer) => [answer ?? []].flat().every((text) => text.trim() === "");

/**
 * @param {Question} question
 * @param {Answer} given
 * @returns {Verdict}
 */
function verdictOn({ kind, options = [], answer }, given) {
  if (kind === "text") return "unmarked";
  if (kind === "number") {
    const readings = typeof given === "string" ? readingsOf(given) : [];
    if (readings.length === 0) return "unreadable";
    if (!answer) return "unmarked";
    const reach = answer.tolerance + ROUNDING * Math.abs(answer.value);
    return readings.some((value) => Math.abs(value - answer.value) <= reach) ? "right" : "wrong";
  }
  const chosen = new Set([given].flat());
  if (options.filter(({ text }) => chosen.has(text)).length < chosen.size) return "unreadable";
  if (!options.some(({ isRight }) => isRight)) return "unmarked";
  return options.every(({ text, isRight }) => chosen.has(text) === isRight) ? "right" : "wrong";
}

/**
 * All of a question's points, or none.
 * @param {Question} question
 * @param {Answer | undefined} answer
 * @returns {{ verdict: Verdict, points: number }}
 */
export function markAnswer(question, answer) {
  const verdict = answer === undefined || isBlank(answer) ? "blank" : verdictOn(question, answer);
  return { verdict, points: verdict === "right" ? question.points : 0 };
}

/**
 * Whether an answer has the form that a question asks for, which it may not once the question has been edited.
 * @param {Question} question
 * @param {unknown} answer
 */
export const takesAnswer = ({ kind, options }, answer) =>
  options
    ? Array.isArray(answer) &&
      (kind === "several" || answer.length < 2) &&
      answer.every((text) => options.some((option) => option.text === text))
    : typeof answer === "string";
