// The list of the lessons, with their sections.
import { html, LitElement, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import maths from "temml/dist/Temml-Local.css";
import { counted } from "../../../js/inspect/index.js";
import { base, define } from "../../ui/base.js";
import { course } from "./course.js";
import { notFound } from "./not-found.js";
import styles from "./overview.css";
import prose from "./prose.css";

class Overview extends LitElement {
  static properties = { unknown: { attribute: false } };
  static styles = [base, maths, prose, styles];

  constructor() {
    super();
    /** The lesson that the address names, if it is not in the page. */
    this.unknown = "";
  }

  render() {
    const lessons = course.lessons.map(
      ({ id, heading, summary, sections, figures }, i) => html`<section>
        <div>
          <p class="place">Lesson ${i + 1} · ${counted(figures.length, "live figure")}</p>
          <h2><a href="#lessons/${id}">${unsafeHTML(heading)}</a></h2>
          <p>${unsafeHTML(summary)}</p>
        </div>
        <ol>${sections.map((section) => html`<li><a href="#lessons/${id}/${section.id}">${unsafeHTML(section.title)}</a></li>`)}</ol>
      </section>`,
    );
    return html`<article>
      ${this.unknown ? notFound("lesson", this.unknown) : nothing}
      <h1>Lessons</h1>
      <p>Every figure is fitted in this page as you read. Move its controls, or take it into the lab.</p>
      ${lessons}
    </article>`;
  }
}

define("ks-overview", Overview);
