// A lesson's text as an editor saved it, parted into its front matter and its Markdown.

/** @import { Written } from "./mistakes.js" */

const FRONT_MATTER = /^---[ \t]*\n(\w[\w-]*:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?=\n|$)/;
const TITLE = /^title:\s*(["']?)(.+?)\1\s*$/im;
const PICTURE = /^(?:thumbnail|image):[ \t]*(["']?)#?(.+?)\1\s*$/im;
/** Easily typed or pasted by mistake, and then the line is not the heading, item or indented JSON that it seems. */
const STRAY_HARD_SPACES = /^[ \t\u00a0>]*(?:(?:#+|[-+*]|\d+[.)])[ \u00a0]+)?/gm;

/**
 * @param {string} frontMatter
 * @param {RegExp} pattern Its groups are the quotation mark and the value.
 * @returns {Written | undefined}
 */
function fieldIn(frontMatter, pattern) {
  const found = pattern.exec(frontMatter);
  if (!found) return undefined;
  const [, quote, value] = found;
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
  const text = source
    .replace(/\r\n?/g, "\n")
    .replace(STRAY_HARD_SPACES, (start) => start.replaceAll("\u00a0", " "));
  const [frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  return {
    body: frontMatter.replace(/.+/g, "") + text.slice(frontMatter.length),
    title: fieldIn(frontMatter, TITLE),
    picture: fieldIn(frontMatter, PICTURE),
  };
}
