// One lesson: its text, its figures and its contents list.
import { html, LitElement, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import maths from "temml/dist/Temml-Local.css";
import { base, define } from "../../ui/base.js";
import "../../figure/figure.js";
import { course, experimentOf } from "./course.js";
import styles from "./lesson.css";
import prose from "./prose.css";

/** A heading above this share of the window has been reached. */
const READING_LINE = 0.3;
const ROOM_FOR_CONTENTS = matchMedia("(min-width: 1100px)");

/** A table or a formula that is too wide scrolls, and a keyboard must be able to do that. */
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

export class LessonView extends LitElement {
  static properties = { anchor: { attribute: false }, reading: { state: true } };
  static styles = [base, maths, prose, styles];

  /** Where the reader was, to come back to from the lab. */
  #place = { anchor: "", top: 0 };
  #attached = new AbortController();

  /** @param {number} position In the course. */
  constructor(position) {
    super();
    this.position = position;
    this.lesson = course.lessons[position];
    /** The last part of the address. */
    this.anchor = "";
    this.reading = "";
  }

  connectedCallback() {
    super.connectedCallback();
    this.#attached = new AbortController();
    const { signal } = this.#attached;
    addEventListener("scroll", () => this.#scrolled(), { signal, passive: true });
    ROOM_FOR_CONTENTS.addEventListener("change", () => this.requestUpdate(), { signal });
    if (!this.hasUpdated) return;
    const { anchor, top } = this.#place;
    if (anchor === this.anchor) this.updateComplete.then(() => scrollTo({ top }));
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#attached.abort();
  }

  #scrolled() {
    this.#place = { anchor: this.anchor, top: scrollY };
    const reached = [...this.renderRoot.querySelectorAll("article h2")].findLast(
      (heading) => heading.getBoundingClientRect().top < READING_LINE * innerHeight,
    );
    this.reading = reached?.id ?? "";
  }

  async #goToAnchor() {
    // Elements within elements render in turn, and a figure has its height only when all have.
    await new Promise(requestAnimationFrame);
    if (!this.isConnected) return;
    const target = /** @type {ShadowRoot} */ (this.renderRoot).getElementById(this.anchor);
    if (!target) return scrollTo({ top: 0 });
    for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
      fold.open = true;
    }
    target.scrollIntoView();
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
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
    for (const [i, figure] of renderRoot.querySelectorAll("ks-figure").entries()) {
      Object.assign(figure, { experiment: experimentOf(lesson.figures[i]) });
    }
    for (const block of renderRoot.querySelectorAll(".formula, .table, pre")) overflow.observe(block);
    for (const heading of renderRoot.querySelectorAll("article :is(h2, h3):not(:has(a))")) {
      const link = Object.assign(document.createElement("a"), {
        href: `#lessons/${lesson.id}/${heading.id}`,
      });
      link.append(...heading.childNodes);
      heading.append(link);
    }
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    if (changes.has("anchor")) this.#goToAnchor();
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
    return html`<a class=${label.toLowerCase()} href="#lessons/${lesson.id}"><small>${label}</small> ${lesson.title}</a>`;
  }

  render() {
    const count = course.lessons.length;
    const place = html`<p class="place"><a href="#lessons">Lessons</a> · ${this.position + 1} of ${count}</p>`;
    const onward = html`<nav class="onward" aria-label="Other lessons">
      ${this.#neighbour(-1, "Previous")}${this.#neighbour(1, "Next")}
    </nav>`;
    return html`<div class="page" @click=${this.#clicked}>
      ${this.#contents()}
      <article>${count > 1 ? place : nothing}${unsafeHTML(this.lesson.html)}${count > 1 ? onward : nothing}</article>
    </div>`;
  }
}

define("ks-lesson", LessonView);
