// A question block, as the page and the marking get it.
import { show, suggest } from "../../core/errors.js";
import { readingsOf } from "../../course/questions.js";
import { closingOf } from "./directives.js";
import { itemOf } from "./exercises.js";
import { becomes, lineOf, render, tokenOf } from "./markdown.js";
import { mistake, mistakeAt } from "./mistakes.js";
import { versionOf } from "./versions.js";

/**
 * @import { Token } from "markdown-it"
 * @import { Option, Question } from "../../course/questions.js"
 * @import { Exercise } from "./exercises.js"
 * @import { Written } from "./mistakes.js"
 * @import { Results } from "./results.js"
 */

const KINDS = ["one", "several", "number", "text"];
export const BOX = /^\[([ \u00a0xX]?)\](?:\s+|$)/;
/** A line that was meant as an option: "-[x]", "(x)", or "\[x\]" and "☒" as some editors save a box. */
const LOOSE_BOX = /^[ \t]*(?:[-+*–•]|\w+[.)])?[ \t]*(?:\\?\[[ xX✓]*\\?\]|\([ xX]\)|[☐☑☒])/gm;

/**
 * @param {Token[]} item From its opening to its closing.
 * @returns {Option}
 */
function optionOf(item) {
  const [opening, , words] = item;
  const place = { line: lineOf(opening) };
  const [box, tick] = BOX.exec(words?.content ?? "") ?? [];
  const [first] = words?.children ?? [];
  if (!box || !first) throw mistakeAt('Start each option with "[ ]", or with "[x]" if it is right.', place);
  first.content = first.content.replace(BOX, "");
  const text = words.content.slice(box.length).replace(/\s+/g, " ");
  if (!text) throw mistakeAt("This option is empty.", place);
  // Markdown takes a ">" that is lined up with the option's words for more of them, which an assignment would publish.
  if (/\n\s*>/.test(words.content))
    throw mistakeAt(
      'This feedback would be part of its option. Indent its ">" only as far as the "[".',
      place,
    );
  const rest = item.slice(4, -1);
  if (rest.length > 0 && (rest[0].type !== "blockquote_open" || closingOf(rest, 0) < rest.length - 1)) {
    throw mistakeAt(
      'An option is one paragraph. Start each line of its feedback with an indented ">".',
      place,
    );
  }
  const feedback = render(rest.slice(1, -1));
  return { text, html: render([words]), isRight: tick.toLowerCase() === "x", ...(feedback && { feedback }) };
}

/**
 * The tokens of the list of options, if there is one.
 * @param {Token[]} body
 */
function listIn(body) {
  const lists = [...body.keys()]
    .filter((i) => body[i].type.endsWith("list_open") && body[i].level === 0)
    .map((i) => body.slice(i, closingOf(body, i) + 1))
    .filter((list) => list.some(({ type, content }) => type === "inline" && BOX.test(content)));
  if (lists.length < 2) return lists[0] ?? [];
  throw mistakeAt('The options must be one list. Start each with "-", and indent its feedback under it.', {
    line: lineOf(lists[1][0]),
  });
}

/**
 * Options that Markdown does not read as a list would be shown as text, with the right one marked.
 * @param {Token[]} body
 * @param {Option[]} options
 */
function refuseLooseOptions(body, options) {
  const texts = body.filter(({ type }) => type === "inline" || type === "code_block");
  const boxes = texts.flatMap(({ content }) => content.match(LOOSE_BOX) ?? []);
  if (boxes.length < 2 || boxes.length <= options.length) return;
  throw mistake(
    'Some options would be shown as plain text. Start each line with "- [ ] ", or with "- [x] " if it is right.',
  );
}

/**
 * @param {Exercise["settings"]} settings
 * @param {Option[]} options
 */
function kindOf({ type, answer }, options) {
  const rightCount = options.filter(({ isRight }) => isRight).length;
  if (options.length > 0) {
    if (answer) throw mistakeAt("A question has options or an :answer:, not both.", answer);
    if (rightCount === 0) throw mistake('No option is right. Mark at least one with "[x]".');
    if (options.length < 2) throw mistake("A choice needs at least two options.");
    const twice = options.find(({ text }, i) => options.findIndex((other) => other.text === text) < i);
    if (twice) throw mistake(`The option ${show(twice.text)} is there twice.`);
  }
  const found = rightCount > 1 ? "several" : rightCount > 0 ? "one" : answer ? "number" : "text";
  if (!type || type.value === found) return found;
  if (type.value === "several" && found === "one") return "several";
  const problem = KINDS.includes(type.value)
    ? `but the question is written as ${show(found)}. A choice has options, and a number has an :answer:.`
    : `which is not known. ${suggest(type.value, KINDS)}`;
  throw mistakeAt(`:type: is ${show(type.value)}, ${problem}`, type);
}

/**
 * A student's "1,250" counts either way. An author's must mean one thing.
 * @param {string} name
 * @param {Written} setting
 * @returns {number | undefined}
 */
function numberIn(name, setting) {
  const readings = readingsOf(setting.value.replace(/%$/, ""));
  if (readings.length < 2) return readingsOf(setting.value)[0];
  throw mistakeAt(`:${name}: ${setting.value} can be read in two ways. Write it with no comma.`, setting);
}

/**
 * @param {Exercise} exercise Of a number.
 * @param {Results} results
 */
async function answerOf(
  { line, settings: { answer = { value: "", line }, tolerance, with: params } },
  results,
) {
  const given = numberIn("answer", answer);
  const isGiven = given !== undefined;
  if (isGiven && params) throw mistakeAt(":with: needs an :answer: that names a figure's result.", params);
  const value = given ?? (await results.answerFor(answer, params));
  if (!tolerance) {
    if (Number.isInteger(value)) return { value, tolerance: 0 };
    throw mistakeAt(`The answer is ${value}, so say how near is right, as in ":tolerance: 0.01".`, answer);
  }
  const reach = numberIn("tolerance", tolerance) ?? -1;
  if (reach < 0) {
    throw mistakeAt(`:tolerance: is ${show(tolerance.value)}. Give a number, such as 0.01 or 5%.`, tolerance);
  }
  if (tolerance.value.endsWith("%")) return { value, tolerance: reach * Math.abs(value) };
  if (answer.value.endsWith("%") && reach > 0 && reach >= Math.abs(value) / 2) {
    throw mistakeAt(
      `The answer ${answer.value} is ${value}, so a tolerance of ${reach} would take almost anything. ` +
        `For ${reach} percentage points, write ${reach / 100}.`,
      tolerance,
    );
  }
  return { value, tolerance: reach };
}

/**
 * Reads a question whose text has been set, and leaves a <ks-answer> in place of its options.
 * @param {Exercise} exercise
 * @param {Token[]} tokens The lesson's.
 * @param {Results} results
 * @param {boolean} isAssignment
 * @returns {Promise<Question>}
 */
export async function compileQuestion(exercise, tokens, results, isAssignment) {
  const { body, settings, opening } = exercise;
  if (!exercise.prompt) throw mistake("The question asks nothing. Write it under its first line.");
  const list = listIn(body);
  const options = [...list.keys()]
    .filter((i) => list[i].type === "list_item_open" && list[i].level === 1)
    .map((i) => optionOf(list.slice(i, closingOf(list, i) + 1)));
  const stray = list.length > 0 && body[body.indexOf(list[0]) + list.length];
  if (stray && stray.type === "blockquote_open" && !stray.attrGet("class")) {
    throw mistakeAt("Indent this feedback under its option.", { line: lineOf(stray) });
  }
  refuseLooseOptions(body, options);
  const kind = /** @type {Question["kind"]} */ (kindOf(settings, options));
  const idle = kind !== "number" && (settings.tolerance ?? settings.with);
  if (idle) throw mistakeAt("This setting goes with a number. Add its :answer:.", idle);
  if (kind === "text" && settings.points) {
    throw mistakeAt("Free text is kept and not marked, so it has no :points:.", settings.points);
  }
  const shared = itemOf(exercise);
  const version = versionOf([kind, shared.prompt, options.map(({ text }) => text).sort()]);
  const item = { kind, ...shared, version, ...(kind === "text" && { points: 0 }) };
  const field = `<ks-answer data-item="${item.id}"></ks-answer>`;
  if (list.length > 0) {
    for (const token of list) becomes(token, token === list[0] ? field : "");
    return { ...item, options: isAssignment ? options.map(({ text, html }) => ({ text, html })) : options };
  }
  tokens.splice(tokens.indexOf(body.at(-1) ?? opening) + 1, 0, tokenOf(field));
  if (kind === "text") return item;
  if (!isAssignment) return { ...item, answer: await answerOf(exercise, results) };
  if (settings.answer && readingsOf(settings.answer.value).length === 0) results.place(settings.answer);
  return item;
}
