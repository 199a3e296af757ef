// A page is made to be published, so its author is told of each file that it takes from beyond the lesson's folder.
import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { visit } from "jsonc-parser";
import { filesOf } from "../../experiment/format/data.js";
import { parseJson } from "../../experiment/format/index.js";
import { jsonLines } from "./json-lines.js";

/**
 * @param {string} file One that exists.
 * @param {string} folder
 * @returns {string | undefined} Where the file really is, past any links, unless that is within the folder.
 */
export function outside(file, folder) {
  const path = realpathSync(resolve(folder, file));
  const way = relative(realpathSync(folder), path);
  return isAbsolute(way) || way.split(sep)[0] === ".." ? path : undefined;
}

/**
 * @param {string} json A figure, which may have mistakes.
 * @returns {string[]} Whatever it gives as a `file`.
 */
export function filesNamedIn(json) {
  /** @type {string[]} */
  const files = [];
  visit(json, {
    onLiteralValue(value, _offset, _length, _line, _column, keys) {
      if (typeof value === "string" && keys().at(-1) === "file") files.push(value);
    },
  });
  return files;
}

/**
 * @param {string} json A figure with no mistake in it.
 * @returns {{ file: string, within: number }[]} Each with its line, counted from 0.
 */
export function dataFilesOf(json) {
  const figure = /** @type {Record<string, any>} */ (parseJson(json));
  const { lineOf } = jsonLines(json);
  return [figure, ...(figure.variants ?? [])].flatMap(({ data }, i) =>
    filesOf(data).map(({ key, file }) => ({
      file,
      within: lineOf(`${i === 0 ? "" : `variants[${i - 1}].`}data.${key}`),
    })),
  );
}
