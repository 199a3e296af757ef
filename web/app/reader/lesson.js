// One lesson: its text, its figures and its contents list.
import { html, LitElement, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import maths from "temml/dist/Temml-Local.css";
import { base, define } from "../../ui/base.js";
import { icon } from "../../ui/icons.js";
import "../../figure/figure.js";
import { experimentOf } from "../../../js/inspect/index.js";
import "./answer.js";
import { course } from "./course.js";
import exercises from "./exercise.css";
import "./goal.js";
import "./hand-in.js";
import { keepFigure } from "./kept-figure.js";
import "./number.js";
import styles from "./lesson.css";
import { notFound } from "./not-found.js";
import onwardLinks from "./onward.css";
import { Printing } from "./printing.js";
import prose from "./prose.css";
import { host, works } from "./work.js";

/** @import { Figure } from "../../figure/figure.js" */

/** A heading above this share of the window has been reached. */
const READING_LINE = 0.3;
const UNSAVED = `Not saved: ${host ? "the course site" : "this browser"} will not keep all your work on this lesson. Leave the page open`;
const ROOM_FOR_CONTENTS = matchMedia("(min-width: 1100px)");

/** A table or a formula that is too wide scrolls, and a keyboard must be able to do that. */
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

export class LessonView extends LitElement {
  static properties = {
    anchor: { attribute: false },
    unknown: { attribute: false },
    reading: { state: true },
  };
  static styles = [base, maths, prose, onwardLinks, styles, exercises];

  #attached = new AbortController();
  /** @type {Printing} */
  #printing = new Printing(this);

  /** @param {number} position In the course. */
  constructor(position) {
    super();
    this.position = position;
    this.lesson = course.lessons[position];
    /** The part of the lesson that the address names. */
    this.anchor = "";
    /** The position of the scene that the address names, in the figure that `anchor` does. */
    this.scene = Number.NaN;
    /** The lesson that the address names, if it is not in the page and this one is shown instead. */
    this.unknown = "";
    this.reading = "";
    this.work = works[position];
    this.work.addEventListener("change", () => this.requestUpdate());
    /** Each has its controller by then, and is as the reader left it. */
    this.figures = this.updateComplete.then(() => this.#setUpFigures());
  }

  connectedCallback() {
    super.connectedCallback();
    this.#attached = new AbortController();
    const { signal } = this.#attached;
    addEventListener("scroll", () => this.#scrolled(), { signal, passive: true });
    ROOM_FOR_CONTENTS.addEventListener("change", () => this.requestUpdate(), { signal });
    this.#printing.attach(signal);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#attached.abort();
  }

  #scrolled() {
    const reached = [...this.renderRoot.querySelectorAll("article h2")].findLast(
      (heading) => heading.getBoundingClientRect().top < READING_LINE * innerHeight,
    );
    this.reading = reached?.id ?? "";
    if (reached) this.work.note({ section: reached.id });
    this.#noteEnd();
  }

  #noteEnd() {
    const end = this.renderRoot.querySelector("ks-hand-in")?.getBoundingClientRect().top ?? Infinity;
    if (end <= innerHeight) this.work.note({ isRead: true });
  }

  async #setUpFigures() {
    const figures = /** @type {Figure[]} */ ([...this.renderRoot.querySelectorAll("ks-figure")]);
    const setUp = figures.map(async (figure, i) => {
      figure.experiment = experimentOf(this.lesson.figures[i], course.tables);
      await figure.updateComplete;
      if (figure.controller) keepFigure(figure.controller, this.work, i);
    });
    await Promise.all(setUp);
    return figures;
  }

  get #blocks() {
    return [...this.renderRoot.querySelectorAll("article > *")];
  }

  /**
   * The first block in sight, and how far down the window it starts. Unlike a count of pixels, that still holds when
   * a reload has folded the answers above it.
   */
  get place() {
    const boxes = this.#blocks.map((block) => block.getBoundingClientRect());
    const block = boxes.findIndex(({ top, bottom }) => top >= 0 || bottom > READING_LINE * innerHeight);
    return { block, top: boxes[block]?.top ?? 0 };
  }

  /** @param {LessonView["place"]} [place] */
  goTo(place) {
    const block = place && this.#blocks[place.block];
    if (block) scrollBy({ top: block.getBoundingClientRect().top - place.top });
    else this.#goToAnchor();
    this.#noteEnd();
  }

  #goToAnchor() {
    const target = /** @type {ShadowRoot} */ (this.renderRoot).getElementById(this.anchor);
    if (!target) return scrollTo({ top: 0 });
    for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
      fold.open = true;
    }
    if (this.scene >= 0) return this.#goToScene(target.closest("figure"));
    target.scrollIntoView();
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }

  /**
   * The page moves no more than it must, so that the sentence with the link can stay in sight.
   * @param {HTMLElement | null} frame
   */
  async #goToScene(frame) {
    const figure = (await this.figures).find((one) => frame?.contains(one));
    figure?.controller?.showScene(this.scene);
    frame?.scrollIntoView({ block: "nearest" });
    figure?.focus();
  }

  /**
   * A link to the address that the page has already changes nothing by itself.
   * @param {MouseEvent} event
   */
  #clicked(event) {
    if (/** @type {Element} */ (event.target).closest("a")?.href === location.href) this.#goToAnchor();
  }

  firstUpdated() {
    const { renderRoot, lesson } = this;
    for (const block of renderRoot.querySelectorAll(".formula, .table, pre")) overflow.observe(block);
    for (const heading of renderRoot.querySelectorAll("article :is(h2, h3):not(:has(a))")) {
      const link = Object.assign(document.createElement("a"), {
        href: `#lessons/${lesson.id}/${heading.id}`,
      });
      link.append(...heading.childNodes);
      heading.append(link);
    }
  }

  #contents() {
    const { id, sections } = this.lesson;
    if (sections.length < 2) return nothing;
    const items = sections.map(
      (section) => html`<li><a
        href="#lessons/${id}/${section.id}"
        aria-current=${section.id === this.reading ? "location" : nothing}
      >${unsafeHTML(section.title)}</a></li>`,
    );
    return html`<nav class="contents" aria-label="Contents">
      <details ?open=${ROOM_FOR_CONTENTS.matches}><summary>Contents</summary><ol>${items}</ol></details>
    </nav>`;
  }

  /**
   * @param {number} step
   * @param {string} label
   */
  #neighbour(step, label) {
    const lesson = course.lessons[this.position + step];
    if (!lesson) return nothing;
    return html`<a class=${label.toLowerCase()} href="#lessons/${lesson.id}"><small>${label}</small> <span>${unsafeHTML(lesson.heading)}</span></a>`;
  }

  #printButton() {
    const words = this.#printing.isPreparing ? "Drawing the figures… Press again to print now" : "Print";
    return html`<p class="print ${this.#printing.isPreparing ? "preparing" : ""}" aria-live="polite">
      <button class="quiet" @click=${() => this.#printing.print()}>${icon("print")}${words}</button>
    </p>`;
  }

  render() {
    const count = course.lessons.length;
    const place = html`<p class="place"><a href="#lessons">Lessons</a> · ${this.position + 1} of ${count}</p>`;
    const onward = html`<nav class="onward" aria-label="Other lessons">
      ${this.#neighbour(-1, "Previous")}${this.#neighbour(1, "Next")}
    </nav>`;
    const isLost = this.anchor && !this.lesson.html.includes(` id="${this.anchor}"`);
    const missing = this.unknown
      ? notFound("lesson", this.unknown)
      : isLost
        ? notFound("section", this.anchor)
        : nothing;
    const advice = this.lesson.items.length > 0 ? " until you have pressed Hand in, at its end." : ".";
    const unsaved = this.work.isSaved
      ? nothing
      : html`<p class="warning unsaved" role="alert">${UNSAVED}${advice}</p>`;
    return html`<div class="page" @click=${this.#clicked}>
      ${this.#contents()}
      <article>${unsaved}${missing}${count > 1 ? place : nothing}${unsafeHTML(this.lesson.html)}<ks-hand-in></ks-hand-in>${this.#printButton()}${count > 1 ? onward : nothing}</article>
    </div>`;
  }
}

define("ks-lesson", LessonView);
