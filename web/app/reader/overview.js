// The list of the lessons, each with its picture, its sections and the reader's progress.
import { html, LitElement, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import maths from "temml/dist/Temml-Local.css";
import { counted } from "../../../js/inspect/index.js";
import { base, define } from "../../ui/base.js";
import { course } from "./course.js";
import { notFound } from "./not-found.js";
import styles from "./overview.css";
import "./picture.js";
import { progressLine } from "./progress.js";
import prose from "./prose.css";
import { works } from "./work.js";

class Overview extends LitElement {
  static properties = { unknown: { attribute: false } };
  static styles = [base, maths, prose, styles];

  constructor() {
    super();
    /** The lesson that the address names, if it is not in the page. */
    this.unknown = "";
  }

  #redraw = () => this.requestUpdate();

  connectedCallback() {
    super.connectedCallback();
    for (const work of works) work.addEventListener("change", this.#redraw);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    for (const work of works) work.removeEventListener("change", this.#redraw);
  }

  /**
   * @param {(typeof works)[number]} work
   * @param {number} position
   */
  #lesson(work, position) {
    const { lesson, notes } = work;
    const { id, heading, summary, sections, figures, items } = lesson;
    const entries = sections.map(
      (section) =>
        html`<li><a href="#lessons/${id}/${section.id}">${unsafeHTML(section.title)}</a>${
          section.id === notes.section && !notes.isRead ? html`<small>You were here</small>` : nothing
        }</li>`,
    );
    return html`<section>
      <div>
        <p class="place">Lesson ${position + 1} · ${counted(figures.length, "live figure")}${notes.isRead ? " · read" : ""}</p>
        <h2><a href="#lessons/${id}">${unsafeHTML(heading)}</a></h2>
        <p>${unsafeHTML(summary)}</p>
        ${items.length > 0 ? progressLine(work, course) : nothing}
      </div>
      <a class="picture" href="#lessons/${id}" tabindex="-1" aria-hidden="true"><ks-lesson-picture .lesson=${lesson}></ks-lesson-picture></a>
      <ol>${entries}</ol>
    </section>`;
  }

  render() {
    const lessons = works.map((work, position) => this.#lesson(work, position));
    return html`<article>
      ${this.unknown ? notFound("lesson", this.unknown) : nothing}
      <h1>Lessons</h1>
      <p>Every figure is fitted in this page as you read. Move its controls, or take it into the lab.</p>
      ${lessons}
    </article>`;
  }
}

define("ks-overview", Overview);
