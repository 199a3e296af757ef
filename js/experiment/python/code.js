// Pieces of Python source. Users' text enters a script only through `literal` and `tableText`.

const LINE_WIDTH = 92;
/** JSON leaves these as they are, but an editor or a terminal would obey them. */
const INVISIBLE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** @param {string} character */
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * @param {unknown} value Null, a boolean, a finite number, a string, or a list of these.
 * @returns {string}
 */
export function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  // NumPy cannot compute with an integer past 64 bits.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return Number(value).toExponential();
  return JSON.stringify(value).replace(INVISIBLE, escaped);
}

/**
 * Rows as JSON in a raw string. Python compiles a list of a million numbers slowly, and in a gigabyte.
 * @param {unknown[][]} rows NaN is missing.
 */
export function tableText(rows) {
  /** @param {unknown} cell */
  const cellText = (cell) => (Number.isNaN(cell) ? "NaN" : literal(cell).replaceAll("'", escaped));
  return `r'''[\n${rows.map((row) => `[${row.map(cellText).join(", ")}]`).join(",\n")}\n]'''`;
}

/** @param {string} name */
export const snakeCase = (name) => name.replace(/(?!^)[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** @param {string} code */
export const indented = (code) => code.replace(/^(?=.)/gm, "    ");

/**
 * Items in brackets: on one line if they fit, and otherwise indented.
 * @param {string} open
 * @param {string[]} items
 * @param {string} close
 */
export function bracketed(open, items, close) {
  const line = `${open}${items.join(", ")}${close}`;
  if (line.length <= LINE_WIDTH && !line.includes("\n")) return line;
  const inner = indented(items.join(", "));
  if (open.endsWith("(") && inner.length <= LINE_WIDTH && !inner.includes("\n"))
    return `${open}\n${inner}\n${close}`;
  return `${open}\n${items.map((item) => `${indented(item)},\n`).join("")}${close}`;
}

/**
 * @param {string} name
 * @param {string[]} positional
 * @param {Record<string, string | false>} [keywords] Each one's code; false leaves it out.
 */
export function call(name, positional, keywords = {}) {
  const named = Object.entries(keywords).flatMap(([key, code]) => (code === false ? [] : `${key}=${code}`));
  return bracketed(`${name}(`, [...positional, ...named], ")");
}
