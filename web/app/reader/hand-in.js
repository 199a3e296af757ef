// <ks-hand-in>: the end of a lesson, with what is left to do, Hand in, and work on an earlier edition.
import { css, html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { handInOf, isBlankAnswer } from "../../../js/inspect/index.js";
import { base, define, fieldOf } from "../../ui/base.js";
import { askFirst } from "../../ui/dialog.js";
import { download } from "../../ui/download.js";
import { fileButton } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { course } from "./course.js";
import { openHandIn } from "./open-hand-in.js";
import { readerOf } from "./part.js";
import { progressLine } from "./progress.js";

/** @import { Entry } from "../../state/keeping/lesson-work.js" */

const styles = css`
  :host {
    font-size: 15px;
    line-height: 1.5;
  }

  section {
    margin-top: 48px;
    padding: var(--ks-space-4) 18px;
    border-radius: 8px;
    background: var(--ks-panel);
  }

  h2 {
    font-size: 19px;
  }

  label {
    flex: 1 1 240px;
    white-space: nowrap;
  }

  input {
    flex: 1;
    min-width: 0;
  }

  .help {
    font-size: 13px;
  }

  dt {
    margin-top: var(--ks-space-2);
    font-weight: 600;
  }

  dd {
    max-height: 12em;
    margin: 0;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
`;

class HandIn extends LitElement {
  static properties = { saved: { state: true } };
  static styles = [base, styles];

  /** @type {import("./part.js").Reader} */
  #reader = /** @type {any} */ (undefined);

  constructor() {
    super();
    /** @type {{ file: string, text: string } | undefined} What Hand in last saved. */
    this.saved = undefined;
  }

  createRenderRoot() {
    this.#reader = readerOf(this);
    this.#reader.work.addEventListener("change", () => this.requestUpdate());
    return super.createRenderRoot();
  }

  /** The file's text, for the work as it stands. */
  get #text() {
    const { work } = this.#reader;
    /** @type {Record<string, any>[]} */
    const [answers, experiments] = [{}, {}];
    for (const item of work.lesson.items) {
      if (item.kind !== "task") {
        const { answer } = work.answerTo(item);
        if (!isBlankAnswer(answer)) answers[item.id] = answer;
      } else if (work.standingOn(item).isTried) experiments[item.id] = work.figure(item.figure).changes;
    }
    const handIn = handInOf({ name: work.notes.name ?? "", lesson: work.lesson.id, answers, experiments });
    return `${JSON.stringify(handIn, null, 2)}\n`;
  }

  /** @param {Event} event */
  #handIn(event) {
    event.preventDefault();
    const { lesson, notes } = this.#reader.work;
    const words = (notes.name ?? "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    this.saved = { file: `${[lesson.id, ...words].join("-").slice(0, 80)}.handin.json`, text: this.#text };
    download(this.saved.file, this.saved.text);
  }

  #opener() {
    const open = (/** @type {File[]} */ [file]) => file && openHandIn(this.#reader.work, file);
    return fileButton("Open a hand-in…", open, { classes: "quiet help" });
  }

  #askToClear() {
    const text =
      "Your name, your answers and your changes to the figures will be deleted. This cannot be undone.";
    askFirst("Clear your work on this lesson?", { text, no: "Keep it", yes: "Clear it" }, () => {
      this.saved = undefined;
      this.#reader.work.clear();
    });
  }

  #form() {
    const { work } = this.#reader;
    const { saved } = this;
    const links = work.progress.left.map(
      ({ id, name }, i) =>
        html`${i > 0 ? ", " : "Still to do: "}<a href="#lessons/${work.lesson.id}/${id}">${name}</a>`,
    );
    const news = !saved
      ? "Hand in saves one small file, for you to give to your teacher. Nothing is sent."
      : saved.text === this.#text
        ? `Saved as ${saved.file}. Now give that file to your teacher.`
        : "Your work has changed since you saved it. Press Hand in again.";
    return html`${progressLine(work, course)}
      ${links.length > 0 ? html`<p>${links}</p>` : nothing}
      <form class="row" @submit=${this.#handIn}>
        <label class="row">Your name <input
          type="text"
          autocomplete="name"
          required
          pattern=".*\\S.*"
          .value=${live(work.notes.name ?? "")}
          @input=${(/** @type {Event} */ event) => work.note({ name: fieldOf(event).value })}
        /></label>
        <button class=${course.isAssignment ? "primary" : ""}>${icon("download")}Hand in</button>
      </form>
      <p class="help" role="status">${news}</p>`;
  }

  /** @param {Entry[]} entries */
  #earlier(entries) {
    const save = () =>
      download(`${this.#reader.work.lesson.id}-earlier.json`, JSON.stringify(entries, null, 2));
    const rows = entries.map(
      ({ title, answer, changes }) =>
        html`<dt>${title}</dt><dd>${answer ? [answer].flat().join("\n") : JSON.stringify(changes)}</dd>`,
    );
    return html`<details>
      <summary>From before this lesson was changed</summary>
      <dl>${rows}</dl>
      <button @click=${save}>Download</button>
    </details>`;
  }

  render() {
    const { lesson, earlier } = this.#reader.work;
    if (lesson.items.length + earlier.length === 0) return nothing;
    return html`<section class="stack" aria-labelledby="heading">
      <h2 id="heading">Your work</h2>
      ${lesson.items.length > 0 ? this.#form() : nothing}
      ${earlier.length > 0 ? this.#earlier(earlier) : nothing}
      <div class="row actions">
        ${lesson.items.length > 0 ? this.#opener() : nothing}
        <button class="quiet help" @click=${this.#askToClear}>Clear my work…</button>
      </div>
    </section>`;
  }
}

define("ks-hand-in", HandIn);
