// Undo, Experiments, Start over, Share and Export. Each file in web/app/exports is an item of the Export menu.
import exportModules from "glob:../exports/*.js";
import { html } from "lit";
import { encodeLink } from "../../../js/inspect/index.js";
import { isBlank, NO_MODEL_YET } from "../../shared/drawn-points.js";
import { attempt, say } from "../../state/notices.js";
import { base, ControlledElement, define, isForAField } from "../../ui/base.js";
import { copyable, showDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { session } from "../session/session.js";
import { showExperiments } from "../session/unsaved-mark.js";
import styles from "./toolbar.css";

/**
 * @typedef {object} Export
 * @property {string} title
 * @property {string} help
 * @property {number} order
 * @property {boolean} [needsModel] False if it works on an empty canvas too.
 * @property {(controller: import("../../state/controller.js").Controller) => unknown} run It may throw a KernelscopeError.
 */

/** @type {Export[]} */
const exports = [...exportModules.values()].sort((a, b) => a.order - b.order);

const { history } = session;

/** Some mail and chat programs cut addresses that are longer than this. */
const LONG_LINK = 8000;

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  if (isForAField(event)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) history.redo();
  else history.undo();
}

class Toolbar extends ControlledElement {
  static styles = [base, styles];

  attach() {
    this.listen(window, "keydown", undoByKey);
  }

  #startOver() {
    session.startOver();
    say("Started a new experiment. Undo goes back to the one before.");
  }

  async #share() {
    const { experiment } = this.controller;
    const link = new URL(`#${await encodeLink(experiment)}`, location.href).href;
    const notes = [
      "It restores the data, the model and the view.",
      experiment.data.table && "Your whole table is inside it, unused columns too.",
      location.protocol === "file:" &&
        "This page is a file on your computer: others open the link with Paste… in their own copy.",
      link.length > LONG_LINK &&
        "It is long, and some programs will cut it short: a saved experiment is safer.",
    ];
    showDialog(
      "Share a link",
      html`<p>${notes.filter(Boolean).join(" ")}</p>${copyable(link, { label: "Link" })}`,
    );
  }

  /** @param {Export} item */
  #export(item) {
    /** @type {HTMLElement} */ (this.renderRoot.querySelector("#exports")).hidePopover();
    if (item.needsModel !== false && isBlank(this.controller.experiment.data)) return say(NO_MODEL_YET);
    attempt(() => item.run(this.controller));
  }

  render() {
    return html`
      <button class="quiet" title="Undo" aria-label="Undo" ?disabled=${!history.canUndo} @click=${() => history.undo()}>${icon("undo")}</button>
      <button class="quiet" title="Redo" aria-label="Redo" ?disabled=${!history.canRedo} @click=${() => history.redo()}>${icon("redo")}</button>
      <button class="quiet" aria-label="Experiments" @click=${showExperiments}>${icon("list")}<span>Experiments</span></button>
      <button class="quiet start-over" aria-label="Start over" @click=${() => this.#startOver()}>${icon("reset")}<span>Start over</span></button>
      <button class="quiet" aria-label="Share" @click=${() => attempt(() => this.#share())}>${icon("link")}<span>Share</span></button>
      <button class="quiet" aria-label="Export" popovertarget="exports">${icon("download")}<span>Export</span></button>
      <div id="exports" popover>
        ${exports.map(
          (item) =>
            html`<button class="quiet" @click=${() => this.#export(item)}>${item.title} <small class="help">${item.help}</small></button>`,
        )}
      </div>`;
  }
}

define("ks-toolbar", Toolbar);
