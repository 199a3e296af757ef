// The search's parameters and their ranges, its folds and its metric.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import {
  counted,
  definitionOf,
  fitCount,
  foldCount,
  KernelscopeError,
  LIMITS,
  methodOf,
  resolveKey,
  SEARCH_METHODS,
} from "../../../js/inspect/index.js";
import { formatToFit, formatValue, labelOf } from "../../shared/format.js";
import { changeSearch, searchParam, setMethod, shownTuning, stopSearching } from "../../state/acts/search.js";
import { sentenceFor } from "../../state/advice/index.js";
import { searchable } from "../../state/grids.js";
import { base, ControlledElement, define, fieldOf } from "../../ui/base.js";
import { actionMenu, select } from "../../ui/fields.js";
import { iconButton } from "../../ui/icons.js";
import { refusalOf } from "../../ui/typed.js";
import styles from "./editor.css";
import { entryFields, whole } from "./entry-fields.js";
import { foldFields, metricMenu } from "./fold-fields.js";
import { readList } from "./typed-list.js";

/**
 * @import { Controller } from "../../state/controller.js"
 *
 * @typedef {object} Reply What the editor says to the last thing typed or chosen.
 * @property {string} text
 * @property {boolean} isProblem
 * @property {{ label: string, choose: () => void }[]} [answers] If it is a question.
 */

const BOX_CHARACTERS = 8;

/** @param {unknown[]} values */
const listText = (values) => values.map((value) => formatValue(value, 6)).join(", ");

export class SearchEditor extends ControlledElement {
  static properties = {
    reply: { state: true },
    isOpen: { state: true },
    classCount: { attribute: false },
    size: { attribute: false },
  };
  static styles = [base, styles];

  constructor() {
    super();
    /** @type {Reply | null} Setting it renders again, which puts back what a field held. */
    this.reply = null;
    this.classCount = 2;
    /** @type {{ rows: number, groups: number | null } | undefined} What the folds divide. */
    this.size = undefined;
    /** On a narrow screen the fields fold away, so that the search itself is in sight. */
    this.isOpen = false;
  }

  changed() {
    this.reply = null;
    super.changed();
  }

  /**
   * Does an act, or says why it is refused.
   * @template {unknown[]} Args
   * @param {(controller: Controller, ...args: Args) => void} act
   * @param {Args} args
   */
  act(act, ...args) {
    try {
      act(this.controller, ...args);
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      this.refuse(sentenceFor(error, this.controller, { isSearch: true }));
    }
  }

  /** @param {string} text */
  refuse(text) {
    this.reply = { text, isProblem: true };
  }

  /**
   * A field for one value or, if `held` is a list, for several.
   * @param {string} label
   * @param {unknown} held
   * @param {import("../../ui/typed.js").Rule} rule
   * @param {(value: any) => void} onChange
   */
  field(label, held, rule, onChange) {
    const isList = Array.isArray(held);
    /** @param {unknown[]} values */
    const take = (values) => {
      this.reply = null;
      onChange(isList ? values : values[0]);
      if (isList) this.reply ??= { text: `Read as ${described(values)}.`, isProblem: false };
    };
    /** @param {unknown[]} values */
    const described = (values) => (isList ? `${counted(values.length, "value")}: ` : "") + listText(values);
    /** @param {Event} event */
    const typed = (event) => {
      const field = fieldOf(event);
      const { readings, wrong = field.value } = readList(field.value, rule);
      const possible = readings.filter((values) => isList || values.length === 1);
      if (possible.length === 0) return this.refuse(refusalOf(wrong, label, rule));
      if (possible.length === 1) return take(possible[0]);
      const answers = possible.map((values) => ({
        label: described(values),
        choose() {
          field.focus();
          take(values);
        },
      }));
      this.reply = {
        text: `“${field.value}” can be read in more than one way. Which is meant?`,
        isProblem: true,
        answers,
      };
    };
    const text = isList ? listText(held) : formatToFit(held, BOX_CHARACTERS);
    return html`<input type="text" class=${isList ? "list" : rule.type} aria-label=${label} autocomplete="off" spellcheck="false" .value=${live(text)} @change=${typed} />`;
  }

  #method() {
    const { search } = shownTuning(this.controller);
    const methods = Object.entries(SEARCH_METHODS).map(
      ([method, { title }]) => /** @type {[string, string]} */ ([method, title]),
    );
    const noun = SEARCH_METHODS[methodOf(search)].lab?.noun;
    const setDraws = (/** @type {number} */ nIter) => this.act(changeSearch, { nIter });
    return html`<span class="group">
      ${select("Method", methods, methodOf(search), (method) => this.act(setMethod, method))}
      ${search.nIter === null ? nothing : html`${this.field(`Number of ${noun}`, search.nIter, whole(1, LIMITS.candidates), setDraws)} ${noun}`}
    </span>`;
  }

  #reply() {
    const { text, isProblem, answers = [] } = this.reply ?? {};
    const buttons = answers.map(({ label, choose }) => html`<button @click=${choose}>${label}</button>`);
    return html`${isProblem ? html`<p class="warning group" role="alert"><span>${text}</span>${buttons}</p>` : nothing}
      <p class=${text && !isProblem ? "help" : "unseen"} role="status">${isProblem ? nothing : text}</p>`;
  }

  render() {
    const experiment = shownTuning(this.controller);
    const { search, steps } = experiment;
    const known = searchable(experiment);
    const keys = Object.keys(search.grid);
    /** @type {(key: string) => readonly [string, string]} */
    const option = (key) => {
      const { name, index } = resolveKey(steps, key);
      const isShared = known.filter((one) => one.name === name).length > 1;
      return [key, `${labelOf(name)}${isShared ? ` (${definitionOf(steps[index]).title})` : ""}`];
    };
    const unused = known
      .filter(({ key, param }) => !keys.includes(key) && !param.advanced)
      .map(({ key }) => option(key));
    const rows = keys.map(
      (key, i) => html`<div class="group range">
        ${select(`Parameter ${i + 1}`, [option(key), ...unused], key, (other) => this.act(searchParam, other, key))}
        ${entryFields(this, key)}
        ${iconButton("close", `Stop searching ${option(key)[1]}`, () => this.act(stopSearching, key))}
      </div>`,
    );
    const idle = keys.filter((key) => !known.some((one) => one.key === key)).map((key) => option(key)[1]);
    return html`<button class="quiet fold" aria-expanded=${this.isOpen} @click=${() => (this.isOpen = !this.isOpen)}>
        <span>${keys.map((key) => option(key)[1]).join(" × ") || "No parameters"} · ${search.cv.type === "validation" ? "validation rows" : counted(foldCount(search.cv, this.size), "fold")}</span>
        <b>${this.isOpen ? "Done" : "Edit search"}</b>
      </button>
      <div class="ranges">${rows}</div>
      <div class="options">
        ${unused.length > 0 ? actionMenu("Add a parameter", unused, (key) => this.act(searchParam, key)) : nothing}
        ${keys.length > 0 ? this.#method() : nothing} ${foldFields(this)} ${metricMenu(this)}
        <span class="help">${counted(fitCount(search, steps, this.size), "fit")}</span>
      </div>
      ${idle.length > 0 ? html`<p class="warning">As the model is set, it does not use ${idle.join(" or ")}.</p>` : nothing}
      ${this.#reply()}`;
  }
}

define("ks-search-editor", SearchEditor);
