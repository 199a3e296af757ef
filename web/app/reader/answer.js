// <ks-answer>: where a question is answered. It has no shadow root, so that its options are set as the text is.
import { html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { markAnswer } from "../../../js/inspect/index.js";
import { formatNumber } from "../../shared/format.js";
import { define, fieldOf } from "../../ui/base.js";
import { course } from "./course.js";
import { readerOf } from "./part.js";

/** @import { Question, QuestionAnswer } from "../../../js/inspect/index.js" */

const NOT_A_NUMBER = "That is not a number. Write one such as 12, 0.95 or 1e-3.";

class AnswerField extends LitElement {
  /** @type {import("./part.js").Reader["work"]} */
  #work = /** @type {any} */ (undefined);
  /** Whether a number is being typed, and so may be half written. */
  #isTyping = false;

  createRenderRoot() {
    this.#work = readerOf(this).work;
    this.#work.addEventListener("change", () => this.requestUpdate());
    return this;
  }

  get #question() {
    return /** @type {Question} */ (this.#work.lesson.items.find(({ id }) => id === this.dataset.item));
  }

  /** @param {string[]} chosen @param {boolean} isChecked */
  #options(chosen, isChecked) {
    const question = this.#question;
    const { id, name, kind, options = [] } = question;
    /** @param {string} text @param {boolean} isOn */
    const choose = (text, isOn) => {
      const stays = (/** @type {string} */ other) => kind === "several" && chosen.includes(other);
      const texts = options.map((option) => option.text);
      this.#work.setAnswer(
        question,
        texts.filter((other) => (other === text ? isOn : stays(other))),
      );
    };
    const rows = options.map(({ text, html: words, feedback }) => {
      const isChosen = chosen.includes(text);
      return html`<label>
          <input
            type=${kind === "one" ? "radio" : "checkbox"}
            name=${id}
            .checked=${live(isChosen)}
            @change=${(/** @type {Event} */ event) => choose(text, fieldOf(event).checked)}
          /><span>${unsafeHTML(words)}</span>
        </label>
        <div class="feedback" aria-live="polite">${isChecked && isChosen ? unsafeHTML(feedback) : nothing}</div>`;
    });
    return html`<fieldset aria-label="Options of ${name}">
      ${kind === "several" ? html`<p class="help">Choose all that apply.</p>` : nothing}${rows}
    </fieldset>`;
  }

  /** @param {string} typed */
  #field(typed) {
    const question = this.#question;
    const label = `Your answer to ${question.name}`;
    const type = (/** @type {Event} */ event) => {
      this.#isTyping = true;
      this.#work.setAnswer(question, fieldOf(event).value);
    };
    const leave = () => {
      this.#isTyping = false;
      this.requestUpdate();
    };
    return question.kind === "text"
      ? html`<textarea rows="4" aria-label=${label} .value=${live(typed)} @input=${type}></textarea>`
      : html`<input type="text" autocomplete="off" aria-label=${label} .value=${live(typed)} @input=${type} @blur=${leave} />`;
  }

  /** @param {QuestionAnswer} answer @param {boolean} isChecked */
  #verdict(answer, isChecked) {
    const question = this.#question;
    const { verdict } = markAnswer(question, answer);
    if (verdict === "unreadable") return isChecked || !this.#isTyping ? NOT_A_NUMBER : "";
    if (verdict === "unmarked") return this.#work.isSaved ? "Kept." : "";
    if (!isChecked) return "";
    if (verdict === "blank") return question.options ? "Choose first." : "Type a number first.";
    if (verdict === "right") return html`<strong class="right">✓ Right.</strong>`;
    const isPartial = question.options?.every(({ text, isRight }) => isRight || !answer.includes(text));
    return html`<strong>✗ Not yet.</strong> ${isPartial ? "There is more to choose." : "Try again."}`;
  }

  /** @param {Question} question */
  #solution({ options, answer }) {
    const right = options
      ?.filter(({ isRight }) => isRight)
      .map((option) => html`<p>${unsafeHTML(option.html)}</p>`);
    const reach = answer?.tolerance ? ` ± ${formatNumber(answer.tolerance)}` : "";
    return html`<details class="key">
      <summary>Show the answer</summary>${right ?? html`<p>${formatNumber(answer?.value ?? NaN, 6)}${reach}</p>`}
    </details>`;
  }

  render() {
    const question = this.#question;
    const entry = this.#work.answerTo(question);
    const { answer = question.options ? [] : "", isChecked: wasChecked = false } = entry;
    const isMarked = question.kind !== "text" && !course.isAssignment;
    const isChecked = isMarked && wasChecked;
    const { isTried, isDone } = this.#work.standingOn(question);
    // The author's solution, beside this element, shows from the first try until the work is cleared.
    if (isTried || entry.answer === undefined) this.toggleAttribute("tried", isTried);
    const check = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (isMarked) this.#work.setAnswer(question, answer, true);
    };
    return html`<form @submit=${check}>
      ${Array.isArray(answer) ? this.#options(answer, isChecked) : nothing}
      <div class="row">
        ${Array.isArray(answer) ? nothing : this.#field(answer)}
        ${isMarked ? html`<button>Check</button>` : nothing}
        <span class="verdict" role="status">${this.#verdict(answer, isChecked)}</span>
      </div>
      ${isMarked && isTried && !isDone ? this.#solution(question) : nothing}
    </form>`;
  }
}

define("ks-answer", AnswerField);
