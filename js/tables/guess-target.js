// The habits by which people lay out a data set, as guesses at what it is for.
import { wordsOf } from "./profile.js";

/**
 * @import { Label } from "../core/labels.js"
 * @import { Profile, Reason } from "./profile.js"
 * @typedef {"classification" | "regression"} Task
 */

/** @param {string} words */
const setOf = (words) => new Set(words.split(" "));

const ROLE_WORDS = setOf("target label labels class classes classe klasse clase outcome response");
const OUTCOME_WORDS = setOf(
  "species variety cultivar diagnosis survived survival died death churn exited attrition default fraud spam " +
    "purchased approved admit admitted disease result quality price charges sales profit salary mpg",
);
const BACKGROUND_WORDS = setOf("year month day date time age sex gender fold split weight weights");
/** These name the target of some tables, and a feature of as many others. */
const TWO_FACED_WORDS = setOf("class disease result quality price charges sales profit salary");
const VERDICT_WORDS = setOf(
  "bought buy purchase sold subscribed deposit clicked converted passed hired left returned cancelled accepted " +
    "defaulted won satisfied satisfaction recommended",
);
/** What rows are filed under. */
const GROUPING_WORDS = setOf(
  "category categories kategorie categoria region country state city department store brand product segment",
);
const NEGATIVE_WORDS = setOf(
  "no n not non false f negative neg normal benign healthy control absent absence none nein legitimate",
);
const POSITIVE_WORDS = setOf(
  "yes true positive pos malignant spam fraud abnormal present presence ja churned",
);

const FEW_CLASSES = 10;

/** @param {Profile} profile */
const isLabelLike = ({ column, counts, isWhole }) =>
  column.kind === "category" || (isWhole && counts.size <= FEW_CLASSES);

/**
 * @param {Profile} profile
 * @param {Profile[]} all
 */
function nameScore({ words }, all) {
  const name = words.join(" ");
  // Beside x and z, or x and a label, y is a coordinate.
  if (name === "y") return all.some((other) => other.words.join(" ") === "x") ? 0 : 9;
  if (ROLE_WORDS.has(name)) return name.startsWith("c") ? 8 : 10;
  if (OUTCOME_WORDS.has(name)) return 5;
  if (words.some((word) => ROLE_WORDS.has(word) || OUTCOME_WORDS.has(word))) return 1.5;
  return BACKGROUND_WORDS.has(name) ? -4 : 0;
}

/**
 * Whether a column that looks like the target is more likely a feature, with the target in the last column.
 * @param {Profile} profile
 * @param {Profile[]} candidates
 * @param {Task | null} task
 */
function yieldsToLast(profile, candidates, task) {
  const last = candidates[candidates.length - 1];
  const name = profile.words.join(" ");
  const endsInVerdict = isLabelLike(last) && last.words.some((word) => VERDICT_WORDS.has(word));
  // A target is not one of a series, such as pixel1, pixel2...
  if (profile === last || /\d$/.test(last.column.name)) return false;
  if (task === "classification" && !isLabelLike(last)) return false;
  if (profile === candidates[0])
    return profile.words.some((word) => GROUPING_WORDS.has(word)) && nameScore(profile, candidates) <= 0;
  return name === "default" || (TWO_FACED_WORDS.has(name) && task !== "regression" && endsInVerdict);
}

/**
 * A telling name counts most. Otherwise the target stands at one end: the last, unless the rows' names stand
 * there, or the first holds the only labels.
 * @param {Profile[]} all
 * @param {Profile[]} candidates Not empty.
 * @param {(Reason | null)[]} reasons By position.
 * @param {Task | null} task If it is known.
 */
export function guessTarget(all, candidates, reasons, task) {
  const [first, last] = [candidates[0], candidates[candidates.length - 1]];
  const endsInNames = reasons.at(-1) === "text" && first.position === 0;
  const labelLike = candidates.filter(isLabelLike);
  const categories = candidates.filter(({ column }) => column.kind === "category");
  const firstHoldsTheLabels =
    (labelLike.length === 1 && labelLike[0] === first) ||
    (categories.length === 1 && categories[0] === first && !isLabelLike(last)) ||
    (first.words.length === 0 &&
      first.column.kind === "category" &&
      first.counts.size === 2 &&
      last.column.kind === "category" &&
      last.counts.size > 2);
  const firstScore = candidates.length > 2 && (endsInNames || firstHoldsTheLabels) ? 3.5 : 1;
  const scores = candidates.map((profile) =>
    yieldsToLast(profile, candidates, task)
      ? 1
      : nameScore(profile, all) + (profile === last ? 3 : 0) + (profile === first ? firstScore : 0),
  );
  return candidates[scores.lastIndexOf(Math.max(...scores))];
}

/**
 * @param {Profile} profile
 * @returns {Task}
 */
export function guessTask({ column, counts, isWhole, present, words }) {
  if (column.kind !== "number" || counts.size <= 2) return "classification";
  const isNamedAsClass = words.some((word) => /^(?:class|label|digit|category|type)/.test(word));
  const most = isNamedAsClass ? 30 : FEW_CLASSES;
  return isWhole && counts.size <= Math.min(most, present / 2) ? "classification" : "regression";
}

/**
 * The class that is being looked for, if the wording tells; otherwise the last.
 * @param {Label[]} classes Two, sorted.
 */
export function guessPositiveClass(classes) {
  const [first, last] = classes.map((label) => {
    const words = wordsOf(String(label));
    if (words.some((word) => NEGATIVE_WORDS.has(word) && (word.length > 1 || words.length === 1))) return -1;
    return Number(words.some((word) => POSITIVE_WORDS.has(word)));
  });
  const [word, other] = classes.map((label) => String(label).toLowerCase());
  const isNegated = first === last && other.replace(/^(?:in|im|ir|un|non|dis)-?/, "") === word;
  return classes[first > last || isNegated ? 0 : 1];
}
