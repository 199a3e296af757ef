// The search's parameters and their ranges, its folds and its metric.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import {
  counted,
  fitCount,
  foldCount,
  gridsOf,
  isTuned,
  KernelscopeError,
  LIMITS,
  methodOf,
  resolveGrid,
  SEARCH_METHODS,
  searchedOf,
} from "../../../js/inspect/index.js";
import { searchedName } from "../../engine/tuning.js";
import { formatToFit, formatValue } from "../../shared/format.js";
import { removeGrid } from "../../state/acts/grids.js";
import { changeSearch, searchParam, setMethod, shownTuning, stopSearching } from "../../state/acts/search.js";
import { sentenceFor } from "../../state/advice/index.js";
import { searchable } from "../../state/grids.js";
import { base, ControlledElement, define, fieldOf } from "../../ui/base.js";
import { actionMenu, checkbox, select } from "../../ui/fields.js";
import { iconButton } from "../../ui/icons.js";
import { refusalOf } from "../../ui/typed.js";
import styles from "./editor.css";
import { entryFields, whole } from "./entry-fields.js";
import { foldFields, metricMenu } from "./fold-fields.js";
import { moreFields } from "./more-fields.js";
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
    showsMore: { state: true },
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
    /** @type {boolean | undefined} Until it is set, the rarer fields show if the search uses them. */
    this.showsMore = undefined;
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
    const method = methodOf(search);
    const { lab, draws, schema = {} } = SEARCH_METHODS[method];
    const setDraws = (/** @type {number} */ nIter) => this.act(changeSearch, { nIter });
    const setFactor = (/** @type {number} */ factor) => this.act(changeSearch, { factor });
    return html`<span class="group" title=${SEARCH_METHODS[method].help}>
      ${select("Method", methods, method, (chosen) => this.act(setMethod, chosen))}
      ${schema.factor ? html`keeps 1 in ${this.field("Halving factor", search.factor, whole(2, 10), setFactor)}` : nothing}
      ${draws === "optional" ? checkbox("at random", search.nIter !== null, (on) => this.act(setMethod, method, on)) : nothing}
      ${search.nIter === null ? nothing : html`${this.field(`Number of ${lab?.noun}`, search.nIter, whole(1, SEARCH_METHODS[method].mostIter ?? LIMITS.candidates), setDraws)} ${lab?.noun}`}
    </span>`;
  }

  /**
   * One grid's rows, its menu of other parameters, and the names of those that it varies in vain.
   * @param {import("../../../js/inspect/index.js").Grid} grid
   * @param {number} at
   */
  #grid(grid, at) {
    const experiment = shownTuning(this.controller);
    const known = searchable(experiment, at);
    const searched = resolveGrid(experiment.steps, grid);
    const where = at > 0 ? ` in grid ${at + 1}` : "";
    /** @type {(one: (typeof known | typeof searched)[number]) => readonly [string, string]} */
    const option = (one) => [one.key, searchedName(one, known)];
    const unused = known.filter(({ key, advanced }) => !(key in grid) && !advanced).map(option);
    const longest = Math.max(...searched.map((one) => option(one)[1].length));
    const rows = searched.map((one, i) => {
      const [key, name] = option(one);
      // The other parameters may be those of the step that it names.
      const others = one.name ? unused : [];
      return html`<div class="group range" style=${styleMap({ "--name-length": longest })}>
        ${select(`Parameter ${i + 1}${where}`, [option(one), ...others], key, (other) => this.act(searchParam, other, key, at))}
        ${entryFields(this, one, at)}
        ${iconButton("close", `Stop searching ${name}${where}`, () => this.act(stopSearching, key, at))}
      </div>`;
    });
    return {
      rows: html`<div class="ranges">${rows}</div>`,
      menu:
        unused.length > 0
          ? actionMenu(`Add a parameter${where}`, unused, (key) => this.act(searchParam, key, key, at))
          : nothing,
      idle: searched
        .filter(({ key, name }) => name && !known.some((one) => one.key === key))
        .map((one) => option(one)[1] + where),
    };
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
    const grids = gridsOf(search.grid).map((grid, at) => this.#grid(grid, at));
    const idle = grids.flatMap((grid) => grid.idle);
    const searched = searchedOf(experiment);
    const names = searched.map((one) => searchedName(one, searched)).join(" × ");
    const showsMore = this.showsMore ?? Boolean(search.refit ?? search.alsoScoring);
    const several = grids.map(
      ({ rows, menu }, at) => html`<div class="one-grid" role="group" aria-label="Grid ${at + 1}">
        ${rows}
        <div class="options">${menu}<button class="quiet" @click=${() => this.act(removeGrid, at)}>Remove grid ${at + 1}</button></div>
      </div>`,
    );
    return html`<button class="quiet fold" aria-expanded=${this.isOpen} @click=${() => (this.isOpen = !this.isOpen)}>
        <span>${grids.length > 1 ? `${grids.length} grids` : names || "No parameters"} · ${search.cv.type === "validation" ? "validation rows" : counted(foldCount(search.cv, this.size), "fold")}</span>
        <b>${this.isOpen ? "Done" : "Edit search"}</b>
      </button>
      ${grids.length > 1 ? several : grids[0].rows}
      <div class="options">
        ${grids.length > 1 ? nothing : grids[0].menu}
        ${isTuned(search) ? this.#method() : nothing} ${foldFields(this)} ${metricMenu(this)}
        <button class="quiet more" aria-expanded=${showsMore} @click=${() => (this.showsMore = !showsMore)}>${showsMore ? "Less" : "More"}</button>
        <span class="help">${SEARCH_METHODS[methodOf(search)].trials ? "up to " : ""}${counted(fitCount(search, steps, this.size), "fit")}</span>
      </div>
      ${showsMore ? moreFields(this) : nothing}
      ${idle.length > 0 ? html`<p class="warning">As the model is set, it does not use ${idle.join(" or ")}.</p>` : nothing}
      ${this.#reply()}`;
  }
}

define("ks-search-editor", SearchEditor);
