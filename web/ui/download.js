import { toCsv } from "../../js/inspect/index.js";

/**
 * Hands a file to the user. Nothing leaves the browser.
 * @param {string} name
 * @param {Blob | string} content
 */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * With a byte-order mark, without which Excel garbles accents.
 * @param {string} name Without the extension.
 * @param {{ columns: string[], rows: any[][] }} table
 */
export const downloadCsv = (name, table) => download(`${name}.csv`, `\ufeff${toCsv(table)}`);
