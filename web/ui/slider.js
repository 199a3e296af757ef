// A number on a slider, with typed entry beside it. Fires "slide", whose `detail` is the new value.
import { html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import { formatToFit, formatValue } from "../shared/format.js";
import { base, define, differsAsJson, fieldOf } from "./base.js";
import styles from "./slider.css";
import { Press } from "./touch.js";
import { parseTyped, refusalOf } from "./typed.js";

/**
 * @typedef {import("./typed.js").Rule} Rule
 * @typedef {{ min: number, max: number, log?: boolean }} Span
 */

const STOPS_A_DECADE = 20;
const BOX_CHARACTERS = 7;

/**
 * The values that a slider stops at: round ones, so that they can be read aloud and typed again.
 * @param {Span} span
 * @param {Rule} rule
 */
function stopsOf({ min, max, log }, rule) {
  const whole = rule.type === "integer";
  const stops = [min];
  if (log) {
    for (let at = Math.ceil(STOPS_A_DECADE * Math.log10(min)); 10 ** (at / STOPS_A_DECADE) < max; at++) {
      const value = Number((10 ** (at / STOPS_A_DECADE)).toPrecision(2));
      stops.push(whole ? Math.round(value) : value);
    }
    // No logarithm reaches a penalty of zero, so it gets a stop of its own. To a formula's number, which may have
    // any sign, zero is no natural end.
    if (rule.accepts(0) && !rule.accepts(-min) && !whole) stops.unshift(0);
  } else {
    const step = Math.max(whole ? 1 : 0, 10 ** Math.ceil(Math.log10((max - min) / 400)));
    for (let at = Math.ceil(min / step); at * step < max; at++)
      stops.push(Number((at * step).toPrecision(12)));
  }
  return [...new Set([...stops, max])].filter((stop) => rule.accepts(stop));
}

class Slider extends LitElement {
  static properties = {
    label: {},
    help: {},
    note: {},
    value: { attribute: false },
    terse: { type: Boolean },
    span: { attribute: false, hasChanged: differsAsJson },
    rule: { attribute: false },
    refusal: { state: true },
  };
  static styles = [base, styles];

  /** @type {number[]} */
  #stops = [];
  #press = new Press();
  #isTouched = false;
  /** @type {number | undefined} Where a finger put the thumb, before it was known not to be scrolling. */
  #withheld;

  constructor() {
    super();
    this.label = "";
    this.help = "";
    this.terse = false;
    /** The same value in other terms, such as gamma as a width. */
    this.note = "";
    /** @type {unknown} */
    this.value = 0;
    /** @type {Span} */
    this.span = { min: 0, max: 1 };
    /** @type {Rule} */
    this.rule = { type: "number", accepts: Number.isFinite, expected: "a number" };
    this.refusal = "";
  }

  /** @param {import("lit").PropertyValues} changes */
  willUpdate(changes) {
    if (changes.has("span") || changes.has("rule")) this.#stops = stopsOf(this.span, this.rule);
    if (changes.has("value")) this.refusal = "";
  }

  get #position() {
    const { value } = this;
    if (typeof value !== "number") return this.#stops.length >> 1;
    const above = this.#stops.findIndex((stop) => stop >= value);
    return above < 0 ? this.#stops.length - 1 : above;
  }

  /** @param {unknown} value */
  #send(value) {
    this.refusal = "";
    this.dispatchEvent(new CustomEvent("slide", { detail: value }));
  }

  /** @param {Event} event */
  #slid(event) {
    const value = this.#stops[Number(fieldOf(event).value)];
    this.#withheld = this.#isTouched && !this.#press.isMeant ? value : undefined;
    if (this.#withheld === undefined) this.#send(value);
    else this.requestUpdate();
  }

  /** @param {PointerEvent} event */
  #pointer(event) {
    if (event.type === "pointerdown") {
      this.#press.begin(event);
      this.#isTouched = event.pointerType === "touch";
      this.#withheld = undefined;
    }
    if (!this.#press.follow(event) || this.#withheld === undefined) return;
    this.#send(this.#withheld);
    this.#withheld = undefined;
  }

  /** A scroll ends the pointer's events early, and the thumb may follow the finger until it lifts. */
  #lifted() {
    this.#isTouched = false;
  }

  /** @param {Event} event */
  #typed(event) {
    const text = fieldOf(event).value;
    const value = parseTyped(text, this.rule);
    if (this.rule.accepts(value)) this.#send(value);
    else this.refusal = refusalOf(text, this.label, this.rule);
    fieldOf(event).value = formatToFit(this.value, BOX_CHARACTERS);
  }

  render() {
    const last = this.#stops.length - 1;
    const text = formatValue(this.value, 6);
    const shown = formatToFit(this.value, BOX_CHARACTERS);
    return html`
      <div class="slider">
        <label for="range">${this.label}</label>
        <input
          id="range"
          type="range"
          min="0"
          max=${last}
          .value=${live(String(this.#position))}
          style=${styleMap({ "--filled": `${(100 * this.#position) / last}%` })}
          aria-valuetext=${text}
          aria-describedby="help"
          @input=${this.#slid}
          @pointerdown=${this.#pointer}
          @pointermove=${this.#pointer}
          @pointerup=${this.#pointer}
          @pointercancel=${this.#pointer}
          @touchend=${this.#lifted}
          @touchcancel=${this.#lifted}
        />
        <input
          type="text"
          aria-label="${this.label}, typed"
          autocomplete="off"
          spellcheck="false"
          title=${text === shown ? nothing : text}
          .value=${shown}
          @change=${this.#typed}
        />
        <p id="help" class=${this.terse ? "unseen" : "help"}>${this.help} <span class="note">${this.note}</span></p>
        ${this.refusal ? html`<p class="warning" role="alert">${this.refusal}</p>` : nothing}
      </div>`;
  }
}

define("ks-slider", Slider);
