// The search's parameters and their ranges, its folds and its metric.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import {
  candidateCount,
  counted,
  definitionOf,
  KernelscopeError,
  LIMITS,
  resolveKey,
  scorers,
  searchSchema,
  valuesOf,
} from "../../../js/inspect/index.js";
import { searchOf, withFolds } from "../../charts/tune/common/search-chart.js";
import { formatCount, formatValue, wordsOf } from "../../shared/format.js";
import { modelOf } from "../../shared/steps.js";
import { changeSearch } from "../../state/acts/search.js";
import { choicesOf, entryFor, entryOf, rangeOf, searchable, usualEntry } from "../../state/grids.js";
import { choiceName } from "../../state/params.js";
import { base, ControlledElement, define, fieldOf } from "../../ui/base.js";
import { actionMenu, checkbox, select } from "../../ui/fields.js";
import { iconButton } from "../../ui/icons.js";
import { parseTyped } from "../../ui/typed.js";
import styles from "./editor.css";

/**
 * @import { Rule } from "../../ui/slider.js"
 * @import { Entry } from "../../state/grids.js"
 */

const USUAL_DRAWS = 60;

/** @type {(min: number, max: number) => Rule} */
const whole = (min, max) => ({
  type: "integer",
  accepts: (value) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
  expected: `a whole number from ${min} to ${formatCount(max)}`,
});

class SearchEditor extends ControlledElement {
  static properties = { refusal: { state: true }, isOpen: { state: true }, classCount: { attribute: false } };
  static styles = [base, styles];

  constructor() {
    super();
    this.refusal = "";
    this.classCount = 2;
    /** On a narrow screen the fields fold away, so that the search itself is in sight. */
    this.isOpen = false;
  }

  changed() {
    this.refusal = "";
    super.changed();
  }

  /** @param {Record<string, unknown>} patch */
  #change(patch) {
    const { controller } = this;
    try {
      changeSearch(controller, patch);
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      this.#refuse(error.message);
    }
  }

  /** Rendering again puts back what the field held. @param {string} message */
  #refuse(message) {
    this.refusal = message;
    this.requestUpdate();
  }

  /**
   * Replaces one entry of the grid, in its place.
   * @param {string} key
   * @param {[string, Entry][]} entries
   */
  #replace(key, ...entries) {
    const { grid, nIter } = this.#search;
    const all = Object.entries({ ...grid, [key]: grid[key] }).flatMap((one) =>
      one[0] === key ? entries : [one],
    );
    this.#change({ grid: Object.fromEntries(all), nIter: all.length > 0 ? nIter : null });
  }

  get #search() {
    return searchOf({ controller: this.controller, options: {} });
  }

  /** @type {(key: string) => [string, Entry]} */
  #usual = (key) => {
    const { experiment } = this.controller;
    const { param } = resolveKey(experiment.steps, key);
    return [key, entryFor(usualEntry(experiment, key), param, this.#search.nIter !== null)];
  };

  /**
   * A field for one value or, if `values` is a list, for several.
   * @param {string} label
   * @param {any} values
   * @param {Rule} rule
   * @param {(values: any) => void} onChange
   */
  #field(label, values, rule, onChange) {
    const isList = Array.isArray(values);
    /** @param {Event} event */
    const typed = (event) => {
      const text = fieldOf(event).value;
      // In "0,5 2" the comma is a decimal mark, and in "1,2,5" it cannot be.
      const words = isList
        ? text.split(/[\s;]/.test(text.trim()) ? /,?[\s;]+|,$/ : ",").filter(Boolean)
        : [text];
      const parsed = words.map((word) => parseTyped(word, rule));
      const wrong = words.length === 0 ? "" : words.find((_, i) => !rule.accepts(parsed[i]));
      if (wrong === undefined) onChange(isList ? [...new Set(parsed)] : parsed[0]);
      else this.#refuse(`“${wrong}” will not do: ${label} must be ${rule.expected}.`);
    };
    const text = [values]
      .flat()
      .map((value) => formatValue(value, 6))
      .join(", ");
    return html`<input type="text" class=${isList ? "list" : rule.type} aria-label=${label} autocomplete="off" spellcheck="false" .value=${live(text)} @change=${typed} />`;
  }

  /**
   * @param {string} key
   * @param {Entry} entry
   */
  #values(key, entry) {
    const { experiment } = this.controller;
    const { param, ...place } = resolveKey(experiment.steps, key);
    const name = wordsOf(place.name);
    const set = (/** @type {Entry} */ next) => this.#replace(key, [key, next]);
    const choices = choicesOf(param);
    if (choices) {
      /** @type {(choice: unknown) => (on: boolean) => void} */
      const toggle = (choice) => (on) => {
        const kept = choices.filter((one) => (one === choice ? on : entry.includes(one)));
        if (kept.length > 0) set(kept);
        else this.#refuse(`Keep at least one ${name}, or remove it from the search.`);
      };
      return choices.map((choice) => checkbox(choiceName(choice), entry.includes(choice), toggle(choice)));
    }
    const range = rangeOf(entry);
    const listed = valuesOf(entry, param) ?? valuesOf(entryFor(entry, param, false), param) ?? [];
    /** @param {string} spacing */
    const respace = (spacing) => {
      if (spacing === "list") return set(listed.map((value) => Number(formatValue(value, 3))));
      const log = spacing === "log";
      const numbers = /** @type {number[]} */ (
        listed.filter((value) => Number.isFinite(value) && (!log || Number(value) > 0))
      );
      if (numbers.length < 2) return this.#replace(key, this.#usual(key));
      const next = entryOf({
        first: Math.min(...numbers),
        last: Math.max(...numbers),
        count: listed.length,
        log,
      });
      set(entryFor(next, param, this.#search.nIter !== null));
    };
    const spacings = ["log", "even", "list"].map((one) => /** @type {const} */ ([one, one]));
    const menu = select(
      `Spacing of ${name}`,
      spacings,
      range ? (range.log ? "log" : "even") : "list",
      respace,
    );
    if (!range) return html`${this.#field(`Values of ${name}`, entry, param, set)}${menu}`;
    /** @type {Rule} */
    const end = {
      type: param.type,
      accepts: (value) => typeof value === "number" && param.accepts(value) && (!range.log || value > 0),
      expected: range.log
        ? `above 0 on a log scale, and ${param.expected.split(", or ")[0]}`
        : param.expected.split(", or ")[0],
    };
    /** @type {(part: "first" | "last" | "count", label: string, rule: Rule) => unknown} */
    const part = (part, label, rule) =>
      this.#field(label, range[part], rule, (value) => set(entryOf({ ...range, [part]: value })));
    return html`${part("first", `First ${name}`, end)} to ${part("last", `Last ${name}`, end)}
      ${range.count ? html`× ${part("count", `Number of values of ${name}`, whole(1, LIMITS.candidates))}` : nothing} ${menu}`;
  }

  /** @param {boolean} isRandom */
  #setMethod(isRandom) {
    const { steps } = this.controller.experiment;
    const entries = Object.entries(this.#search.grid).map(([key, entry]) => [
      key,
      entryFor(entry, resolveKey(steps, key).param, isRandom),
    ]);
    this.#change({ grid: Object.fromEntries(entries), nIter: isRandom ? USUAL_DRAWS : null });
  }

  #folds() {
    const { data, steps } = this.controller.experiment;
    const search = this.#search;
    const { cv } = search;
    const change = (/** @type {Record<string, unknown>} */ patch) => this.#change(withFolds(search, patch));
    const hasProbabilities = definitionOf(modelOf({ steps })).type.includes("Logistic");
    const metrics = Object.entries(scorers).flatMap(
      ([name, { task, title, needsProbabilities, forManyClasses }]) => {
        const isForMany = /_(macro|weighted|micro|ovr)/.test(name);
        const suits =
          task === data.task &&
          (hasProbabilities || !needsProbabilities) &&
          (this.classCount > 2 ? !forManyClasses : !isForMany);
        return suits || name === search.scoring ? [/** @type {const} */ ([name, title])] : [];
      },
    );
    return html`<span class="group">
        ${this.#field("Number of folds", cv.nSplits, whole(2, LIMITS.folds), (nSplits) => change({ nSplits }))} folds
        ${data.task === "classification" ? checkbox("stratified", cv.type !== "KFold", (on) => change({ type: on ? "StratifiedKFold" : "KFold" })) : nothing}
        ${checkbox("shuffled", cv.shuffle, (shuffle) => change({ shuffle }))}
      </span>
      ${select("Metric to maximise", metrics, search.scoring, (scoring) => this.#change({ scoring }))}`;
  }

  render() {
    const experiment = this.controller.tuning();
    const { search, steps } = experiment;
    if (!search) return nothing;
    const known = searchable(experiment);
    const keys = Object.keys(search.grid);
    /** @type {(key: string) => readonly [string, string]} */
    const option = (key) => {
      const { name, index } = resolveKey(steps, key);
      const isShared = known.filter((one) => one.name === name).length > 1;
      return [key, `${wordsOf(name)}${isShared ? ` (${definitionOf(steps[index]).title})` : ""}`];
    };
    const unused = known
      .filter(({ key, param }) => !keys.includes(key) && !param.advanced)
      .map(({ key }) => option(key));
    const idle = keys.filter((key) => !known.some((one) => one.key === key)).map((key) => option(key)[1]);
    const isRandom = search.nIter !== null;
    const rows = keys.map(
      (key, i) => html`<div class="group range">
        ${select(`Parameter ${i + 1}`, [option(key), ...unused], key, (other) => this.#replace(key, this.#usual(other)))}
        ${this.#values(key, search.grid[key])}
        ${iconButton("close", `Stop searching ${option(key)[1]}`, () => this.#replace(key))}
      </div>`,
    );
    const method = html`<span class="group">
      ${select(
        "Method",
        [
          [false, "Grid"],
          [true, "Random"],
        ],
        isRandom,
        (on) => this.#setMethod(on),
      )}
      ${isRandom ? html`${this.#field("Number of draws", search.nIter, { ...searchSchema.nIter, ...whole(1, LIMITS.candidates) }, (nIter) => this.#change({ nIter }))} draws` : nothing}
    </span>`;
    return html`<button class="quiet fold" aria-expanded=${this.isOpen} @click=${() => (this.isOpen = !this.isOpen)}>
        <span>${keys.map((key) => option(key)[1]).join(" × ") || "No parameters"} · ${search.cv.nSplits} folds</span>
        <b>${this.isOpen ? "Done" : "Edit search"}</b>
      </button>
      <div class="ranges">${rows}</div>
      <div class="options">
        ${unused.length > 0 ? actionMenu("Add a parameter", unused, (key) => this.#replace(key, this.#usual(key))) : nothing}
        ${keys.length > 0 ? method : nothing} ${this.#folds()}
        <span class="help">${counted(candidateCount(search, steps) * search.cv.nSplits, "fit")}</span>
      </div>
      ${idle.length > 0 ? html`<p class="warning">As the model is set, it does not use ${idle.join(" or ")}.</p>` : nothing}
      ${this.refusal ? html`<p class="warning" role="alert">${this.refusal}</p>` : nothing}`;
  }
}

define("ks-search-editor", SearchEditor);
