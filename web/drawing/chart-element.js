// What every chart kind has: a standing request, a title, a legend, a table behind it, and its errors in place.

import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { base, ControlledElement, differsAsJson } from "../ui/base.js";
import { select } from "../ui/fields.js";
import { icon, iconButton } from "../ui/icons.js";
import "../ui/table.js";
import { isOutdated } from "../engine/scheduler.js";
import { FIT_KEYS } from "../state/controller.js";
import { downloadCsv } from "../ui/download.js";
import { advice } from "./advice.js";
import styles from "./chart.css";
import { legendList } from "./legend.js";
import { readTheme, withClassStyles } from "./theme.js";

/**
 * @import { TaskName } from "../catalog/tasks.js"
 * @import { Rows } from "../ui/table.js"
 * @import { Options } from "../state/controller.js"
 * @import { Watch } from "../engine/scheduler.js"
 * @import { LegendEntry } from "./legend.js"
 * @import { Theme } from "./theme.js"
 */

/** @type {WeakMap<Watch, ChartElement>} The chart that shows each watch's answer, and its errors. */
const shown = new WeakMap();

/** @template [Data=any] What the kind's task returns. */
export class ChartElement extends ControlledElement {
  /** @type {import("lit").PropertyDeclarations} */
  static properties = {
    options: { attribute: false, hasChanged: differsAsJson },
    showsTable: { state: true },
  };
  /** @type {import("lit").CSSResultGroup} */
  static styles = [base, styles];

  /** Its file's name; the registry sets it. */
  static kind = "";
  /** The title, before there are data and unless `heading` says otherwise. */
  static title = "";
  /** @type {TaskName | null | undefined} The task, if not the kind's own; null for none. */
  static compute;
  /** @type {import("../state/controller.js").Needs} The keys of the experiment that the picture depends on. */
  static needs = FIT_KEYS;
  /** Whether it takes many fits, and so runs on the other worker once a drag pauses. */
  static slow = false;
  /** Whether it is computed and painted ahead of the others. */
  static first = false;
  /** @type {readonly string[]} The settings of the whole view that the worker is given too. */
  static settings = [];
  /** Whether it shows all the variants at once, so that a figure has one of it and not one for each. */
  static spansVariants = false;
  /** Whether it is drawn to one scale with its like for the other variants, which `beside` then gives. */
  static sharesScale = false;

  /** @type {Watch | undefined} */
  answer;
  /** @type {Theme | undefined} */
  #theme;
  /** @type {{ data: unknown, table: Rows } | undefined} */
  #table;
  #probe = Object.assign(document.createElement("span"), { className: "probe" });

  constructor() {
    super();
    /** @type {Options} The entry in `view.charts`. */
    this.options = {};
    this.showsTable = false;
    this.#probe.addEventListener("transitionend", () => {
      this.#theme = undefined;
      this.requestUpdate();
    });
  }

  get Kind() {
    return /** @type {typeof ChartElement} */ (this.constructor);
  }

  /** @returns {Data | undefined} */
  get data() {
    return this.Kind.compute === null ? /** @type {Data} */ (this.options) : this.answer?.data;
  }

  /** @returns {ChartElement<Data>[]} */
  get #neighbours() {
    if (!this.Kind.sharesScale) return [];
    return this.controller.status.watches
      .flatMap((watch) => shown.get(watch) ?? [])
      .filter((chart) => chart.Kind === this.Kind && chart.options.variant !== this.options.variant);
  }

  /** @returns {Data[]} The answers of the charts that it shares a scale with. */
  get beside() {
    return this.#neighbours.flatMap(({ data }) => (data === undefined ? [] : [data]));
  }

  get theme() {
    if (!this.#probe.isConnected) this.renderRoot.append(this.#probe);
    this.#theme ??= readTheme(this.#probe);
    return withClassStyles(this.#theme, this.controller.view.colours);
  }

  /**
   * A setting of this chart, or else of the whole view.
   * @param {string} name
   */
  setting(name) {
    return this.options[name] ?? this.controller.view[name];
  }

  /**
   * The options for the worker; null to ask for nothing yet. A new answer is computed only if they differ.
   * @returns {Options | null}
   */
  request() {
    const { kind, title, ...options } = this.options;
    /** @type {Record<string, unknown>} */
    const view = {
      ...this.controller.view,
      epoch: undefined,
      threshold: undefined,
      ...this.controller.viewOf(options.variant),
    };
    const shared = this.Kind.settings.map((name) => [name, view[name]]);
    return { ...Object.fromEntries(shared), ...options };
  }

  /** @returns {string} */
  heading(/** @type {Data} */ _data) {
    return this.Kind.title;
  }

  /** A few quieter words after the title, such as the AUC. */
  detail(/** @type {Data} */ _data) {
    return "";
  }

  /** @returns {LegendEntry[]} */
  legend(/** @type {Data} */ _data) {
    return [];
  }

  /** @returns {Rows} The numbers behind the picture. */
  table(/** @type {Data} */ _data) {
    return { columns: [], rows: [] };
  }

  /** @returns {unknown} */
  body(/** @type {Data | undefined} */ _data) {
    return nothing;
  }

  /** @returns {unknown} Controls and notes under the legend. */
  footer(/** @type {Data} */ _data) {
    return nothing;
  }

  /** @returns {unknown} The buttons beside the title. */
  tools() {
    return iconButton("download", `Download ${this.name} as CSV`, async () =>
      downloadCsv(this.Kind.kind, await this.wholeTable()),
    );
  }

  /** @returns {Rows | Promise<Rows>} What is downloaded. */
  wholeTable() {
    return this.table(/** @type {Data} */ (this.data));
  }

  /** @returns {unknown} A menu at the end of the title's line. */
  menu(/** @type {Data} */ _data) {
    return nothing;
  }

  /** @returns {unknown} As `menu`, but there without an answer too: the way out of a failure. */
  lastingMenu() {
    return nothing;
  }

  /**
   * A menu for a setting of the whole view, which other charts follow too.
   * @template T
   * @param {string} setting
   * @param {string} label
   * @param {readonly (readonly [T, string])[]} options
   * @param {T} chosen
   */
  viewMenu(setting, label, options, chosen) {
    return select(label, options, chosen, (value) =>
      this.controller.setView({ [setting]: value }, { minor: true }),
    );
  }

  /** Whether the body is a picture, which holds its height and has a table to stand in for it. */
  get isPlot() {
    return false;
  }

  /** Whether an answer is on its way. */
  get isWaiting() {
    return Boolean(this.answer && !this.answer.current);
  }

  /** @returns {string} */
  get name() {
    return String(
      this.options.title ?? (this.data === undefined ? this.Kind.title : this.heading(this.data)),
    );
  }

  attach() {
    const { kind, compute = /** @type {TaskName} */ (kind), needs, first } = this.Kind;
    // The winner of a search is known only where the search runs.
    const slow = this.options.slow ?? (this.Kind.slow || this.options.model === "best");
    this.#theme = undefined;
    if (compute === null) return;
    // Which task it is, and so what it must be asked, is known to the subclass alone.
    const options = () => /** @type {any} */ (this.request());
    this.answer = this.watch({ compute, needs, slow, first, options }, () => {
      for (const chart of [this, ...this.#neighbours]) chart.requestUpdate();
    });
    shown.set(this.answer, this);
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    if (changes.has("options")) this.controller.refresh();
  }

  /**
   * Warnings about what this chart shows, in the page's words.
   * @param {readonly import("../../js/inspect/index.js").Warning[] | undefined} reports
   * @param {boolean} [isAlert]
   */
  advice(reports, isAlert) {
    return advice(this.controller, reports, { ...this.whose, isAlert });
  }

  /** @returns {import("../state/advice/screen.js").Whose} Where its warnings and errors arise. */
  get whose() {
    const { variant, model } = this.options;
    return { variant, isSearch: model === "best" || this.Kind.needs.includes("search") };
  }

  /** Several charts of one failed fit say why only once. */
  get #failure() {
    const error = this.answer?.error;
    const alike = (/** @type {Watch} */ watch) => shown.has(watch) && watch.error?.message === error?.message;
    return error && this.controller.status.watches.find(alike) === this.answer
      ? this.advice([error], true)
      : nothing;
  }

  /** Why there is nothing to see, unless it is on its way. */
  get #absence() {
    const { error, stopped } = this.answer ?? {};
    if (this.data !== undefined || !(error || stopped)) return nothing;
    if (error && this.#failure !== nothing) return this.#failure;
    return html`<p class="help absent">${error ? "No result." : "Stopped before it had a result."}</p>`;
  }

  /** An answer that is being replaced is not to be revealed, used or downloaded. */
  #guard = {
    capture: true,
    handleEvent: (/** @type {Event} */ event) => {
      const isOnButton = event.target instanceof Element && event.target.closest("button");
      if (isOnButton && this.data !== undefined && this.#isOutdated) event.stopPropagation();
    },
  };

  get #isOutdated() {
    return this.answer !== undefined && this.isWaiting && isOutdated(this.answer);
  }

  /** @param {Data} data */
  #tableOf(data) {
    if (this.#table?.data !== data) {
      this.#table = { data, table: this.table(data) };
    }
    return html`<ks-table label=${this.name} .table=${this.#table.table}></ks-table>`;
  }

  render() {
    const { data, isPlot } = this;
    const ready = data !== undefined;
    const outdated = ready && this.#isOutdated;
    const legend = ready ? this.legend(data) : [];
    const toggle = html`
      <button
        class="quiet icon"
        title="Show as a table"
        aria-label="Show ${this.name} as a table"
        aria-pressed=${this.showsTable}
        @click=${() => (this.showsTable = !this.showsTable)}
      >${icon("table")}</button>`;
    return html`
      <figure aria-labelledby="title" aria-busy=${this.isWaiting && !this.answer?.stopped}>
        <figcaption>
          <span class="title" id="title"><b>${this.name}</b> <span>${ready ? this.detail(data) : ""}</span></span>
          ${ready ? html`<span class="tools" @click=${this.#guard}>${isPlot ? toggle : nothing}${this.tools()}</span>` : nothing}
          ${ready ? this.menu(data) : nothing}${this.lastingMenu()}
        </figcaption>
        <div class=${classMap({ body: true, plot: isPlot, outdated })} @click=${this.#guard}>
          ${this.body(data)}
          ${ready && this.showsTable ? this.#tableOf(data) : nothing}
          ${this.#absence}
        </div>
        ${legend.length > 0 ? legendList(this.theme, legend) : nothing}
        ${ready ? this.footer(data) : nothing}
      </figure>`;
  }
}
