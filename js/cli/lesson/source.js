// A lesson's text as an editor saved it, parted into its front matter and its Markdown.
import { counted } from "../../core/errors.js";
import { mistake } from "./mistakes.js";

/** @import { Written } from "./mistakes.js" */

/** This many take about half a gigabyte to compile. */
const MOST_LINES = 200_000;
const FRONT_MATTER = /^---[ \t]*\n(?:#.*\n)*\w[\w-]*:.*\n(?:.*\n)*?(?:---|\.\.\.)[ \t]*(?=\n|$)/;
/** Easily typed or pasted by mistake, and then the line is not the heading, item or indented JSON that it seems. */
const STRAY_HARD_SPACES = /^[ \t\u00a0>]*(?:(?:#+|[-+*]|\d+[.)])[ \u00a0]+)?/gm;

/**
 * A text field of the front matter. YAML lets it go on in indented lines.
 * @param {string} frontMatter
 * @param {string} names With "|" between them.
 * @returns {Written | undefined}
 */
function fieldIn(frontMatter, names) {
  const found = new RegExp(String.raw`^(?:${names}):(?:[ \t]*[>|][-+]?$)?(.*(?:\n[ \t].*)*)`, "im").exec(
    frontMatter,
  );
  const [, quote, value] = /^(["']?)(.+)\1$/.exec(found?.[1].replace(/\s*\n\s*/g, " ").trim() ?? "") ?? [];
  if (!found || !value) return undefined;
  return {
    // Between double quotes, YAML writes a backslash twice.
    value: quote === '"' ? value.replace(/\\([\\"])/g, "$1") : value,
    line: frontMatter.slice(0, found.index).split("\n").length - 1,
  };
}

/**
 * @param {string} source
 * @returns {{ body: string, title?: Written, picture?: Written }} In `body`, the front matter's lines are empty, so
 *   that every other line keeps its number.
 */
export function partsOf(source) {
  if (!source.trim()) throw mistake('The lesson is empty. Start it with "# Its title".');
  if (source.split(/\r\n?|\n/, MOST_LINES + 1).length > MOST_LINES) {
    throw mistake(
      `The lesson has more than ${counted(MOST_LINES, "line")}. Split it, or move its rows to a data file.`,
    );
  }
  const text = source
    .replace(/\r\n?/g, "\n")
    .replace(STRAY_HARD_SPACES, (start) => start.replaceAll("\u00a0", " "));
  const [frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  return {
    body: frontMatter.replace(/.+/g, "") + text.slice(frontMatter.length),
    title: fieldIn(frontMatter, "title"),
    picture: fieldIn(frontMatter, "thumbnail|image"),
  };
}
