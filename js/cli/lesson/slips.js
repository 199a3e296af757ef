// What Markdown would accept without a word, and show as something other than its author meant.
import { distance } from "fastest-levenshtein";
import { show } from "../../core/errors.js";
import { isLocalFile } from "./addresses.js";
import { unknownAside } from "./asides.js";
import { mistake } from "./mistakes.js";

const SPACED_ADDRESS = /\]\(([^()]+ [^()]+\.\w+)\)/;

/**
 * As `checkSlips`, for what formulas.js finds.
 * @param {string} type
 * @param {string} content
 */
export function checkMaths(type, content) {
  if (type === "maths_unclosed") {
    throw mistake(
      `The formula at ${content.trim()} is not closed. Write $x$, with no space inside the dollars, or $$x$$ with no ` +
        "empty line inside. For a dollar sign, write \\$.",
    );
  }
  if (type === "maths_bracketed") {
    throw mistake("Maths goes between dollars. Write $x$ for \\(x\\), and $$x$$ for \\[x\\].");
  }
  if (type === "maths_likely") {
    return "A formula seems to start here, and is shown as text. Close it with a dollar that has no space before it and no digit after it. For a dollar sign, write \\$.";
  }
  if (type === "maths_stray")
    return `${content} is shown as text. Put maths between dollars, and write the rest as Markdown.`;
  return undefined;
}

/**
 * Throws for a sure mistake.
 * @param {import("markdown-it").Token} token
 * @returns {string | undefined} A warning, for a likely one.
 */
export function checkSlips(token) {
  const { type, content, info } = token;
  if (type === "text" && /^\[!\w+\]/.test(content))
    throw unknownAside(content.slice(2, content.indexOf("]")));
  const spaced = type === "text" && SPACED_ADDRESS.exec(content)?.[1];
  if (spaced) throw mistake(`A file's name with a space needs angle brackets. Write (<${spaced}>).`);
  if (type === "fence" && distance(info.trim().toLowerCase(), "figure") <= 2) {
    throw mistake(`A block marked ${show(info)} is shown as code. Did you mean "figure"?`);
  }
  if (type === "fence" && /^\s*\{\.?(question|task|hint|solution)\}/i.test(info)) {
    return `This block is shown as code, even in an assignment. Open it with ":::${info.trim()}", and close it with ":::".`;
  }
  if (type === "inline" && /^:{3,}|^::\{/m.test(content)) {
    return 'This line of colons is shown as text. A block opens with ":::{question}" or ":::{task}", and a box with "> [!NOTE]".';
  }
  if (type === "inline" && /^:(points|answer|tolerance|with|solution):/im.test(content)) {
    throw mistake(
      'A setting goes straight under the line that opens its block, with a space after ":name:".',
    );
  }
  if (type === "inline" && /^:(label|type):/im.test(content))
    return "This setting is shown as text. Put it straight under the line that opens its block.";
  if (type === "text" && content.includes("{eval}")) {
    throw mistake(
      "A live number is written {eval}`scores.train.accuracy`, with no space before the backtick.",
    );
  }
  const note = type === "text" && /\[\^[^\s\]]+\]/.exec(content)?.[0];
  if (note) return `The footnote ${note} has no text. Add a line that starts with "${note}:".`;
  if (type === "inline" && /^#{1,6}\p{L}/u.test(content)) {
    return `${show(content)} is not a heading. Put a space after the #.`;
  }
  if (type === "image" && !content) return "The image has no description. Write one between ![ and ].";
  const link = type === "link_open" ? String(token.attrGet("href")) : "";
  if (isLocalFile(link))
    return `${show(link)} is linked to, and not put inside the page. Publish it with the page.`;
  return undefined;
}
