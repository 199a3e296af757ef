// The fields for one parameter's values: boxes to tick, a list to type, or the ends of a range.
import { html, nothing } from "lit";
import { LIMITS, tagsOf, valuesOf } from "../../../js/inspect/index.js";
import { searchedName } from "../../engine/tuning.js";
import { formatCount } from "../../shared/format.js";
import { searchParam, setValues, shownTuning } from "../../state/acts/search.js";
import { choicesOf, entryFor, entryOf, rangeOf, scalingChoices } from "../../state/grids.js";
import { choiceName } from "../../state/params.js";
import { checkbox, select } from "../../ui/fields.js";

/**
 * @import { Entry } from "../../state/grids.js"
 * @import { Rule } from "../../ui/typed.js"
 * @import { SearchEditor } from "./editor.js"
 */

const SPACINGS = ["log", "even", "list"].map((one) => /** @type {const} */ ([one, one]));

/** @type {(min: number, max: number) => Rule} */
export const whole = (min, max) => ({
  type: "integer",
  accepts: (value) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
  expected: `a whole number from ${min} to ${formatCount(max)}`,
});

/**
 * What an end of a range may be.
 * @param {Rule} param
 * @param {boolean} log
 * @returns {Rule}
 */
function endRule({ type, accepts, expected }, log) {
  return {
    type,
    accepts: (value) => typeof value === "number" && accepts(value) && (!log || value > 0),
    expected: log ? `above 0 on a log scale, and ${expected}` : expected,
  };
}

/**
 * The same values, as nearly as another spacing can give them; null if it cannot.
 * @param {Entry} entry
 * @param {import("../../../js/inspect/index.js").Param} param
 * @param {string} spacing
 * @param {boolean} draws
 */
function respaced(entry, param, spacing, draws) {
  const listed = /** @type {number[]} */ (valuesOf(entryFor(entry, param, false), param));
  const rounded = (/** @type {number} */ value) =>
    Number.isInteger(value) ? value : Number(value.toPrecision(3));
  if (spacing === "list") return [...new Set(listed.map(rounded))];
  const log = spacing === "log";
  const numbers = listed.filter(endRule(param, log).accepts);
  if (numbers.length < 2) return null;
  const range = { first: Math.min(...numbers), last: Math.max(...numbers), count: listed.length, log };
  return entryFor(entryOf(range), param, draws);
}

/**
 * The scalers to try. Other whole steps are only named, since each has settings of its own.
 * @param {import("../../../js/inspect/index.js").Step} own
 * @param {any[]} tried
 * @param {(next: any[]) => void} set
 */
function stepFields(own, tried, set) {
  if (!tagsOf(own).scales) return html`<span>${tried.map(choiceName).join(" or ")}</span>`;
  const untried = scalingChoices(own).filter(
    (choice) => !tried.some((one) => choiceName(one) === choiceName(choice)),
  );
  const choices = [...tried, ...untried].sort(
    (a, b) =>
      Number(a === "passthrough") - Number(b === "passthrough") || choiceName(b).localeCompare(choiceName(a)),
  );
  return choices.map((choice) =>
    checkbox(choiceName(choice), tried.includes(choice), (on) =>
      set(choices.filter((one) => (one === choice ? on : tried.includes(one)))),
    ),
  );
}

/**
 * @param {SearchEditor} editor
 * @param {import("../../../js/inspect/index.js").Searched} searched
 * @param {number} at Which grid it is in.
 */
export function entryFields(editor, { key, param, index, ...searched }, at) {
  const { search, steps } = shownTuning(editor.controller);
  /** @type {Entry} */
  const entry = searched.entry;
  const name = searchedName({ ...searched, index }, []) + (at > 0 ? ` in grid ${at + 1}` : "");
  /** @param {Entry} next */
  const set = (next) =>
    next.length === 0
      ? editor.refuse(`Keep at least one ${name}, or remove it from the search.`)
      : editor.act(setValues, key, next, at);
  if (!searched.name) return stepFields(steps[index], entry, set);
  const choices = choicesOf(param);
  // One of several grids has a kernel of its own, and is removed as a whole.
  if (choices && entry.length === 1 && Array.isArray(search.grid) && searched.name === "kernel")
    return html`<span>${choiceName(entry[0])}</span>`;
  if (choices) {
    /** @type {(choice: unknown) => (on: boolean) => void} */
    const toggle = (choice) => (on) => {
      const kept = on ? [...entry, choice] : entry.filter((/** @type {unknown} */ one) => one !== choice);
      set([...new Set([...choices, ...entry])].filter((one) => kept.includes(one)));
    };
    return choices.map((choice) => checkbox(choiceName(choice), entry.includes(choice), toggle(choice)));
  }
  const range = rangeOf(entry);
  /** @param {string} spacing */
  const respace = (spacing) => {
    const next = respaced(entry, param, spacing, search.nIter !== null);
    if (next) set(next);
    else editor.act(searchParam, key, key, at);
  };
  const menu = select(`Spacing of ${name}`, SPACINGS, range ? (range.log ? "log" : "even") : "list", respace);
  if (!range) return html`${editor.field(`Values of ${name}`, entry, param, set)}${menu}`;
  /** @type {(part: "first" | "last" | "count", label: string, rule: Rule) => unknown} */
  const part = (part, label, rule) =>
    editor.field(label, range[part], rule, (value) => {
      const next = { ...range, [part]: value };
      if (next.count || next.first !== next.last) set(entryOf(next));
      else
        editor.refuse(`To draw ${name} at random, its two ends must differ. For one value, choose “list”.`);
    });
  const end = endRule(param, range.log);
  return html`${part("first", `First ${name}`, end)} to ${part("last", `Last ${name}`, end)}
    ${range.count ? html`× ${part("count", `Number of values of ${name}`, whole(1, LIMITS.candidates))}` : nothing} ${menu}`;
}
