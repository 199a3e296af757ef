// The reader's options as fields. They keep the library's names, which its messages use.
import { html } from "lit";
import { READ_OPTIONS } from "../../../js/inspect/index.js";
import { fieldOf } from "../../ui/base.js";
import { select } from "../../ui/fields.js";

/** @type {Record<string, string>} */
const NAMES = {
  "\t": "tab",
  " ": "spaces",
  "  ": "two or more spaces",
  ",": "comma",
  ";": "semicolon",
  ".": "point",
};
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
 * @param {Record<string, unknown>} values
 * @param {(name: string, value: unknown) => void} onChange
 */
export const readOptionFields = (values, onChange) =>
  Object.entries(READ_OPTIONS).map(([name, { type, choices, help, default: usual }]) => {
    const listed = type === "boolean" ? [false, true] : type === "integer" ? undefined : choices;
    const field = listed
      ? select(
          name,
          listed.map((one) => [one, NAMES[String(one)] ?? String(one)]),
          values[name] ?? usual,
          (one) => onChange(name, one),
        )
      : html`<input
          type="text"
          placeholder=${LISTS.includes(name) ? "a, b, …" : "auto"}
          @change=${(/** @type {Event} */ event) => onChange(name, parse(name, fieldOf(event).value.trim()))}
        />`;
    return html`<label title=${help}>${name}${field}</label>`;
  });
