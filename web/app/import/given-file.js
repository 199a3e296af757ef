import { html } from "lit";
import { fieldOf } from "../../ui/base.js";
import { bytesOf } from "./bytes.js";

/** A file or a pasted text that a dialog was given, with the options that the person has set for reading it. */
export class GivenFile {
  /** @type {Record<string, unknown>} */
  read = {};
  #id = Math.random();
  #given;
  /** @type {Promise<ArrayBuffer> | string | undefined} */
  #content;

  /** @param {File | string} [given] Without one, it stands for a table that the experiment already has. */
  constructor(given) {
    this.#given = given;
    this.name = given instanceof File ? given.name : "";
    this.isNew = given !== undefined;
  }

  /**
   * As a task takes it.
   * @param {Record<string, unknown>} [inherited] Options for which it has no value of its own.
   * @returns {Promise<import("./source.js").Source>}
   */
  async source(inherited) {
    const read = { ...inherited, ...this.read };
    this.#content ??= this.#given instanceof File ? bytesOf(this.#given) : this.#given;
    return { id: this.#id, read, source: await this.#content };
  }
}

/**
 * A field to choose a file, or to take back the one that was chosen.
 * @param {string} label
 * @param {{ chosen?: string, onChange: (file?: GivenFile) => void }} state `chosen` describes the file, if there is one.
 */
export function fileField(label, { chosen, onChange }) {
  const pick = (/** @type {Event} */ event) => {
    const [file] = fieldOf(event).files ?? [];
    if (file) onChange(new GivenFile(file));
  };
  return chosen === undefined
    ? html`<label>${label}<input type="file" @change=${pick} /></label>`
    : html`<div class="field" role="group" aria-label=${label}>
        ${label}
        <div class="row chosen"><span>${chosen}</span><button @click=${() => onChange()}>Remove</button></div>
      </div>`;
}
