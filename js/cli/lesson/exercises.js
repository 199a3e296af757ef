// Finds a lesson's questions and tasks among its tokens, and reads what the two have in common (docs/teaching.md).
import { show, suggest } from "../../core/errors.js";
import { claim, claimLabel, slugOf } from "./addresses.js";
import { closingOf, isSolution } from "./directives.js";
import { lineOf, textOf } from "./markdown.js";
import { mistakeAt } from "./mistakes.js";

/**
 * @import { Token } from "markdown-it"
 * @import { Directive } from "./directives.js"
 * @import { Report, Written } from "./mistakes.js"
 *
 * @typedef {object} Exercise A question or a task, as it was written.
 * @property {string} type "question" or "task".
 * @property {string} id
 * @property {string} name
 * @property {number} line
 * @property {Record<string, Written | undefined>} settings
 * @property {Token} opening
 * @property {Token[]} body Without its hints and its solution.
 * @property {Token | undefined} prompt
 */

/** @type {Record<string, string[]>} */
const SETTINGS = {
  question: ["label", "title", "points", "type", "answer", "tolerance", "with"],
  task: ["label", "title", "points", "solution"],
  hint: ["title", "class", "collapse"],
  solution: ["title", "class", "collapse"],
};
/** As MyST's other form has them, in YAML. */
const BARE_SETTING = /^(label|points|answer|tolerance|solution): /m;
/** An exercise with no label or title is named after this many of its words. */
const NAMING_WORDS = 6;

/**
 * @param {Directive} directive
 * @param {Report} report
 */
function settingsOf({ name, settings }, report) {
  /** @type {Exercise["settings"]} */
  const known = {};
  for (const { key, value, line } of settings) {
    if (!SETTINGS[name].includes(key)) {
      report("error", `A ${name} has no setting ${show(key)}. ${suggest(key, SETTINGS[name])}`, line);
    } else if (known[key]) report("error", `:${key}: is given twice. Keep one of the two.`, line);
    else known[key] = { value, line };
  }
  return known;
}

/** @param {Token} token */
const isFold = (token) => isSolution(token) || token.meta?.name === "hint";

/**
 * @param {Token[]} tokens
 * @param {number} start
 * @param {number} end
 */
function bodyOf(tokens, start, end) {
  const body = [];
  for (let i = start + 2; i < end; i++) {
    if (isFold(tokens[i])) i = Math.max(i, closingOf(tokens, i));
    else body.push(tokens[i]);
  }
  return body;
}

/**
 * @param {Token[]} tokens
 * @param {Set<string>} anchors Gains the labels. An exercise without one has no id yet.
 * @param {Report} report
 * @returns {Exercise[]}
 */
export function findExercises(tokens, anchors, report) {
  /** @type {Exercise[]} */
  const exercises = [];
  const closings = new Set();
  let [lastEnd, questions, tasks] = [-1, 0, 0];
  for (const [i, opening] of tokens.entries()) {
    const line = lineOf(opening);
    const refuse = (/** @type {string} */ message) => report("error", message, line);
    if (opening.type === "directive_close" && !closings.has(i)) refuse("This ::: closes nothing. Remove it.");
    if (opening.type !== "directive_open") continue;
    const directive = /** @type {Directive} */ (opening.meta);
    const { name: type } = directive;
    const end = closingOf(tokens, i);
    closings.add(end);
    if (!Object.hasOwn(SETTINGS, type)) {
      refuse(`${show(type)} is not a kind of block. ${suggest(type, Object.keys(SETTINGS))}`);
      continue;
    }
    const settings = settingsOf(directive, report);
    if (end < 0) refuse(`This ${type} is not closed. End it with a line of three colons, :::`);
    else if (tokens[end].level !== opening.level) {
      report("error", `Indent this ::: as far as the line that opens its ${type}.`, lineOf(tokens[end]));
    } else if (isFold(opening)) continue;
    else if (i < lastEnd || opening.level > 0)
      refuse(`A ${type} cannot stand inside another block or a list.`);
    else {
      lastEnd = end;
      const body = bodyOf(tokens, i, end);
      const { label } = settings;
      const [, stray] = BARE_SETTING.exec(body.find((token) => token.type === "inline")?.content ?? "") ?? [];
      if (stray)
        refuse(`"${stray}:" would be shown as text. A setting has a colon on each side, as in ":${stray}:".`);
      exercises.push({
        type,
        id: label ? claimLabel(label, anchors, report) : "",
        name: type === "task" ? `Task ${++tasks}` : `Question ${++questions}`,
        line,
        settings,
        opening,
        body,
        prompt: body.find((token) => token.type === "inline" && token.level === 1),
      });
    }
  }
  return exercises;
}

/**
 * Stored answers are found by this name, so it must not depend on where the exercise stands.
 * @param {Exercise} exercise
 * @param {Set<string>} anchors
 * @param {Report} report
 */
export function nameExercise(exercise, anchors, report) {
  const { type, opening, prompt, line } = exercise;
  const words = slugOf(String(opening.meta?.title) || (prompt ? textOf(prompt) : "")).split("-");
  const wanted = `${type}-${words.filter(Boolean).slice(0, NAMING_WORDS).join("-")}`;
  exercise.id = claim(wanted, anchors);
  if (exercise.id === wanted) return;
  const message = `This ${type} starts like an earlier one. Give each a :label:, or moving them would swap their answers.`;
  report("warning", message, line);
}

/**
 * What a question and a task both give the page.
 * @param {Exercise} exercise
 */
export function itemOf({ id, name, prompt, settings: { points } }) {
  if (points && !/^\d+(\.\d+)?$/.test(points.value)) {
    throw mistakeAt(`:points: is ${show(points.value)}. It must be a number, such as 2.`, points);
  }
  return { id, name, prompt: prompt ? textOf(prompt) : "", points: Number(points?.value ?? 1) };
}
