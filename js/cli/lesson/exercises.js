// Finds a lesson's questions and tasks among its tokens, and gives each its frame (docs/teaching.md).
import { KernelscopeError, show, suggest } from "../../core/errors.js";
import { claim, mistake, slugOf } from "./addresses.js";
import { closingOf, isSolution } from "./directives.js";
import { becomes, render, textOf } from "./markdown.js";

/**
 * @import { Token } from "markdown-it"
 * @import { Report } from "./compile.js"
 * @import { Directive } from "./directives.js"
 *
 * @typedef {object} Exercise A question or a task, as it was written.
 * @property {string} type "question" or "task".
 * @property {string} id
 * @property {string} name
 * @property {number} line
 * @property {Record<string, { value: string, line: number } | undefined>} settings
 * @property {Token} opening
 * @property {Token} closing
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
/** An exercise with no label or title is named after this many of its words. */
const NAMING_WORDS = 6;

/** @param {string} word */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * Does some work, and reports its mistake at a line.
 * @template T
 * @param {Report} report
 * @param {number} line Unless the mistake has one of its own.
 * @param {() => T | Promise<T>} work
 */
export async function reporting(report, line, work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    return void report("error", error.message, Reflect.get(error, "line") ?? line);
  }
}

/**
 * @param {string} message
 * @param {{ line: number }} place
 */
export const mistakeAt = (message, { line }) => Object.assign(mistake(message), { line });

/**
 * Takes a label as an address.
 * @param {string} label
 * @param {Set<string>} anchors
 * @param {(message: string) => void} refuse
 */
export function claimLabel(label, anchors, refuse) {
  if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(label)) {
    refuse(`The label ${show(label)} must start with a letter, and hold only letters, digits, - and _.`);
  } else if (anchors.has(slugOf(label))) refuse(`The label ${show(label)} is taken. Choose another.`);
  return claim(slugOf(label), anchors);
}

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
  let lastEnd = -1;
  for (const [i, opening] of tokens.entries()) {
    const line = opening.map?.[0] ?? 0;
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
      report(
        "error",
        `Indent this ::: as far as the line that opens its ${type}.`,
        tokens[end].map?.[0] ?? 0,
      );
    } else if (isFold(opening)) continue;
    else if (i < lastEnd || opening.level > 0)
      refuse(`A ${type} cannot stand inside another block or a list.`);
    else {
      lastEnd = end;
      const body = bodyOf(tokens, i, end);
      const { label } = settings;
      exercises.push({
        type,
        id: label ? claimLabel(label.value, anchors, (message) => report("error", message, label.line)) : "",
        name: `${capitalised(type)} ${exercises.filter((other) => other.type === type).length + 1}`,
        line,
        settings,
        opening,
        closing: tokens[end],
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
 * Turns the lines of colons into HTML. Call it once their titles are set.
 * @param {Token[]} tokens
 * @param {Exercise[]} exercises
 */
export function frameExercises(tokens, exercises) {
  const openings = [...tokens.keys()].filter((i) => tokens[i].type === "directive_open");
  for (const [i, end] of openings.map((start) => [start, closingOf(tokens, start)])) {
    const [opening, title] = [tokens[i], render([tokens[i + 1]])];
    const exercise = exercises.find((one) => one.opening === opening);
    const { name } = /** @type {Directive} */ (opening.meta);
    becomes(tokens[i + 1], "");
    if (exercise) {
      becomes(
        opening,
        `<div class="exercise ${name}" id="${exercise.id}" role="group" aria-label="${exercise.name}">` +
          `<p class="title"><span>${exercise.name}</span> ${title}</p>`,
      );
    } else {
      becomes(opening, `<details class="aside ${name}"><summary>${title || capitalised(name)}</summary>`);
    }
    if (end >= 0) becomes(tokens[end], exercise ? "</div>" : "</details>");
  }
}
