// Stays in the header for as long as some work is not stored.
import { css, html, LitElement, nothing } from "lit";
import { base, define } from "../../ui/base.js";
import { session } from "./session.js";

const styles = css`
  button {
    border-color: currentColor;
    background: var(--ks-warning-wash);
    color: var(--ks-warning);
    font-weight: 600;
  }

  @media (max-width: 700px) {
    button {
      width: min-content;
      padding: 1px 2px;
      font-size: 10px;
      line-height: 1.2;
      white-space: normal;
    }
  }
`;

export const showExperiments = async () => new (await import("./list-dialog.js")).ListDialog().open();

class UnsavedMark extends LitElement {
  static styles = [base, styles];

  constructor() {
    super();
    session.addEventListener("change", () => {
      this.toggleAttribute("shown", Boolean(session.problem));
      this.requestUpdate();
    });
  }

  render() {
    const { problem } = session;
    const mark = html`<button title=${problem} @click=${showExperiments}>Not saved</button>`;
    return html`<div role="status">${problem ? mark : nothing}</div>`;
  }
}

define("ks-unsaved-mark", UnsavedMark);
