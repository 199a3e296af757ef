// The reader's options as fields.
import { html, nothing } from "lit";
import { READ_OPTIONS } from "../../../js/inspect/index.js";
import { fieldOf } from "../../ui/base.js";
import { select } from "../../ui/fields.js";
import { OPTION_LABELS, reworded, valueName } from "./wording.js";

/**
 * @import { Problem } from "./problem.js"
 * @typedef {Record<string, unknown>} Read The options that the person has set.
 * @typedef {(name: string, value: unknown) => void} OnChange
 */

const LISTS = ["missing", "numberColumns", "stringColumns"];

/**
 * @param {string} name
 * @param {string} text
 */
function parse(name, text) {
  if (text === "") return undefined;
  if (LISTS.includes(name)) return text.split(",").map((item) => item.trim());
  return /^\d+$/.test(text) ? Number(text) : text;
}

/**
 * @param {string} name
 * @param {Read} read
 * @param {OnChange} onChange
 */
function optionField(name, read, onChange) {
  const {
    type,
    choices,
    help,
    default: usual,
  } = READ_OPTIONS[/** @type {keyof typeof READ_OPTIONS} */ (name)];
  /** @type {readonly unknown[] | undefined} */
  const listed = type === "boolean" ? [false, true] : type === "integer" ? undefined : choices;
  const field = listed
    ? select(
        OPTION_LABELS[name],
        listed.map((one) => [one, valueName(one)]),
        read[name] ?? usual,
        (one) => onChange(name, one),
      )
    : html`<input
        type="text"
        placeholder=${LISTS.includes(name) ? "a, b, …" : valueName("auto")}
        .value=${String(read[name] ?? "")}
        @change=${(/** @type {Event} */ event) => onChange(name, parse(name, fieldOf(event).value.trim()))}
      />`;
  return html`<label title=${help}>${OPTION_LABELS[name]}${field}</label>`;
}

/**
 * @param {string[]} names
 * @param {Read} read
 * @param {OnChange} onChange
 */
const optionFields = (names, read, onChange) =>
  names.length > 0
    ? html`<div class="fields">${names.map((name) => optionField(name, read, onChange))}</div>`
    : nothing;

/**
 * Every option, folded away.
 * @param {Read} read
 * @param {OnChange} onChange
 * @param {string} [title]
 */
export const readOptions = (read, onChange, title = "Options for reading") =>
  html`<details><summary>${title}</summary>${optionFields(Object.keys(READ_OPTIONS), read, onChange)}</details>`;

/**
 * @param {NonNullable<Problem["samples"]>} samples
 * @param {string} name
 * @param {OnChange} onChange
 */
function encodingQuestion(samples, name, onChange) {
  /** @param {(typeof samples)[number]} sample */
  const answer = ({
    encoding,
    text,
  }) => html`<button class="sample" @click=${() => onChange("encoding", encoding)}>
    <span>${text}</span><small class="help">${valueName(encoding)}</small>
  </button>`;
  const [likeliest, ...others] = samples;
  return html`<div class="stack samples" role="group" aria-labelledby="encoding">
    <p id="encoding" role="alert">“${name}” does not say how its letters are stored. Press the line if it reads rightly.</p>
    ${answer(likeliest)}
    ${others.length > 0 ? html`<details><summary>It looks wrong: show other languages</summary><div class="stack samples">${others.map(answer)}</div></details>` : nothing}
  </div>`;
}

/**
 * What is wrong with a file, with only those fields that can put it right.
 * @param {Problem} problem
 * @param {{ name: string, read: Read }} file
 * @param {OnChange} onChange
 */
export function readingProblem({ code, message, part, samples }, { name, read }, onChange) {
  if (samples?.length) return encodingQuestion(samples, name, onChange);
  const { text, options } =
    code === "undecodable-text"
      ? { text: "Its letters could not be read. Save it again as CSV UTF-8.", options: [] }
      : reworded(message);
  const lead = part === "validation" || part === "test" ? `${name}: ` : "";
  return html`<p class="warning" role="alert">${lead}${text}</p>${optionFields(options, read, onChange)}`;
}
