// <ks-number>: a value of a figure's result, in the text.
import { css, html } from "lit";
import { lookUp, writeValue } from "../../../js/inspect/index.js";
import { define } from "../../ui/base.js";
import { FigurePart, readerOf } from "./part.js";

const styles = css`
  span {
    font-variant-numeric: tabular-nums;
    text-decoration: underline dotted var(--ks-accent);
    text-underline-offset: 0.2em;
  }

  .waiting {
    color: var(--ks-muted);
    font-style: italic;
  }
`;

/** The figure may be far from the text that quotes it. */
const approach = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      /** @type {LiveNumber} */ (target).figure?.start();
      approach.unobserve(target);
    }
  },
  { rootMargin: "50% 0px" },
);

class LiveNumber extends FigurePart {
  static styles = styles;

  /** @type {import("../../../js/inspect/index.js").Lesson["numbers"][number] | undefined} */
  #number;

  get subject() {
    this.#number ??= readerOf(this).work.lesson.numbers[Number(this.dataset.number)];
    return { ...this.#number, paths: [this.#number.path] };
  }

  attach() {
    super.attach();
    approach.observe(this);
  }

  render() {
    const { path, format } = this.subject;
    const { data, error, current, stopped } = this.outcome ?? {};
    if (this.isSealed(path)) return html`<span title="Reveal the test score in the figure">(sealed)</span>`;
    const text = data
      ? writeValue(lookUp(data, path).value, format)
      : error || stopped
        ? "–"
        : html`<slot></slot>`;
    return html`<span class=${current && data ? "" : "waiting"} title="This follows the figure">${text}</span>`;
  }
}

define("ks-number", LiveNumber);
