// Turns Markdown lessons into what the Lessons page shows (docs/authoring.md). Every mistake is collected, with its
// file and line, so that an author sees them all at once.
import { dirname, resolve } from "node:path";
import MarkdownIt from "markdown-it";
import { KernelscopeError, show } from "../../core/errors.js";
import { readText } from "../files.js";
import { claim, inlineImage, lessonId, mistake, pageAddress, slugOf } from "./addresses.js";
import { asides } from "./asides.js";
import { compileFigure } from "./figures.js";
import { dollars, typeset } from "./maths.js";
import { checkSlips } from "./slips.js";

/**
 * @import { Token } from "markdown-it"
 * @import { ChartKinds } from "../../experiment/format/chart-options.js"
 * @import { InlineTable } from "../../tables/inline.js"
 *
 * @typedef {object} Lesson
 * @property {string} id
 * @property {string} title As plain text.
 * @property {string} summary The first paragraph, as HTML.
 * @property {{ id: string, title: string }[]} sections Each title is HTML.
 * @property {string} html With an empty <ks-figure> for each of `figures`.
 * @property {any[]} figures Experiments. A number in `data.table` is a position in the course's `tables`.
 *
 * @typedef {{ lessons: Lesson[], tables: InlineTable[] }} Course
 * @typedef {{ severity: "error" | "unmet" | "warning", file: string, line?: number, message: string }} Finding
 *   "unmet" is a figure's `expect` that does not hold.
 * @typedef {(severity: Finding["severity"], message: string, line: number) => void} Report Lines count from 0.
 * @typedef {{ folder: string, kinds: ChartKinds, tables: InlineTable[], runs: boolean }} Context
 */

const markdown = new MarkdownIt({ html: true, typographer: true })
  .disable("replacements")
  .use(dollars)
  .use(asides);
const { escapeHtml } = markdown.utils;

const FRONT_MATTER = /^---[ \t]*\n(\w[\w-]*:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?=\n|$)/;
/** Easily typed or pasted by mistake, and then the line is not the heading, item or indented JSON that it seems. */
const STRAY_HARD_SPACES = /^[ \t\u00a0>]*(?:(?:#+|[-+*]|\d+[.)])[ \u00a0]+)?/gm;
const CAPTION = /^(?:figure|caption):\s*/i;
const PLAIN_TAG = /^<\/?(?:br|sub|sup|kbd)\s*\/?>$/i;

/** @param {Token[]} tokens */
const render = (tokens) => markdown.renderer.render(tokens, markdown.options, {});

/** @param {Token} inline */
const textOf = ({ children }) =>
  (children ?? [])
    .map(({ type, content, info }) =>
      type === "softbreak" ? " " : type === "html_inline" ? "" : content + info,
    )
    .join("");

/**
 * Makes a token render as this HTML.
 * @param {Token} token
 * @param {string} html
 */
const becomes = (token, html) => Object.assign(token, { type: "html_inline", content: html, children: null });

/**
 * Every token, those within paragraphs too, with its line.
 * @param {Token[]} blocks
 */
function withLines(blocks) {
  let line = 0;
  return blocks.flatMap((block) => {
    line = block.map?.[0] ?? line;
    let within = line;
    const children = (block.children ?? []).map((token) => {
      const place = { token, line: within };
      within += token.type.endsWith("break") ? 1 : token.content.split("\n").length - 1;
      return place;
    });
    return [{ token: block, line }, ...children];
  });
}

/** One lesson on its way from Markdown to HTML. */
class Draft {
  /** @type {Set<string>} */
  anchors = new Set();
  /** @type {object[]} */
  #figures = [];
  /** @type {Record<string, unknown>} */
  #macros = {};
  #tokens;
  #title;
  #report;

  /**
   * @param {{ file: string, id: string, source: string }} lesson
   * @param {Report} report
   */
  constructor({ file, id, source }, report) {
    this.path = resolve(file);
    this.id = id;
    this.#report = report;
    const text = source
      .replace(/\r\n?/g, "\n")
      .replace(STRAY_HARD_SPACES, (start) => start.replaceAll("\u00a0", " "));
    const [front = "", settings = ""] = FRONT_MATTER.exec(text) ?? [];
    this.#tokens = markdown.parse(front.replace(/.+/g, "") + text.slice(front.length), {});
    this.#title = this.#nameParts(/^title:\s*(["']?)(.+?)\1\s*$/im.exec(settings)?.[2]);
  }

  /**
   * Gives each heading and figure its address, and the lesson one title above everything else.
   * @param {string | undefined} givenTitle
   */
  #nameParts(givenTitle) {
    const tokens = this.#tokens;
    const figures = tokens.filter(({ type, info }) => type === "fence" && /^\s*figure\b/i.test(info));
    for (const [i, token] of figures.entries()) {
      Object.assign(token, {
        type: "figure",
        meta: { id: claim(`figure-${i + 1}`, this.anchors), number: i + 1 },
      });
    }
    const first = tokens.findIndex(({ type }) => type === "heading_open");
    const own = tokens[first]?.tag === "h1" && tokens[first].level === 0 ? tokens.splice(first, 3) : [];
    if (own.length === 0) {
      own.push(...markdown.parse("# title", {}));
      /** @type {Token[]} */ (own[1].children)[0].content = givenTitle ?? this.id;
      if (!givenTitle) this.#report("warning", 'The lesson has no title. Start it with "# Its title".', 0);
    }
    for (const token of tokens) if (token.tag === "h1") token.tag = "h2";
    tokens.unshift(...own);
    for (const [i, token] of tokens.entries()) {
      if (token.type !== "heading_open") continue;
      token.attrSet("id", claim(slugOf(textOf(tokens[i + 1])) || "section", this.anchors));
    }
    return textOf(own[1]);
  }

  /**
   * @param {Token} token
   * @param {number} line
   * @param {Context} context
   * @param {Draft[]} drafts
   */
  async #convert(token, line, context, drafts) {
    const warning = checkSlips(token);
    if (warning) this.#report("warning", warning, line);
    const { type, content } = token;
    const addressIn = (/** @type {string} */ name) => markdown.normalizeLinkText(String(token.attrGet(name)));
    if (type === "maths_inline" || type === "maths_display") {
      const html = typeset(content, type === "maths_display", this.#macros);
      const shown = /<m[inost]/.test(html) ? html : "";
      becomes(token, token.info ? `<span class="whole">${shown}${token.info}</span>` : shown);
    } else if (type === "html_block" || type === "html_inline") {
      token.content = content.replace(/<!--.*?-->/gs, "").trim();
      if (token.content && !PLAIN_TAG.test(token.content)) {
        throw mistake(
          `${show(token.content)} is HTML, which a lesson cannot hold. Use Markdown, or write \\< for "<".`,
        );
      }
    } else if (type === "image") {
      token.attrSet("src", await inlineImage(addressIn("src"), context.folder));
    } else if (type === "link_open") {
      const address = pageAddress(addressIn("href"), this, drafts);
      if (address) token.attrSet("href", address);
    } else if (type === "figure") {
      /** @type {Report} */
      const report = (severity, message, within) => this.#report(severity, message, line + 1 + within);
      this.#figures.push((await compileFigure(content, context, report)) ?? {});
    }
  }

  /** Frames each figure, with the paragraph after it if that is a caption, and each table. */
  #frame() {
    const tokens = this.#tokens;
    for (const [i, token] of tokens.entries()) {
      if (token.type === "table_open") becomes(token, '<div class="table"><table>');
      if (token.type === "table_close") becomes(token, "</table></div>");
      if (token.type !== "figure") continue;
      const words = tokens[i + 1]?.type === "paragraph_open" ? tokens[i + 2].children?.[0] : undefined;
      const hasCaption = words?.type === "text" && CAPTION.test(words.content);
      if (hasCaption) words.content = words.content.replace(CAPTION, "");
      const caption = hasCaption ? render([tokens.splice(i + 1, 3)[1]]) : "";
      const { id, number } = /** @type {{ id: string, number: number }} */ (token.meta);
      const label = `<a href="#lessons/${escapeHtml(this.id)}/${id}">Figure ${number}</a>`;
      becomes(
        token,
        `<figure id="${id}"><ks-figure></ks-figure><figcaption>${label} ${caption}</figcaption></figure>`,
      );
    }
  }

  /**
   * @param {Context} context
   * @param {Draft[]} drafts
   * @returns {Promise<Lesson>}
   */
  async finish(context, drafts) {
    const tokens = this.#tokens;
    for (const { token, line } of withLines(tokens)) {
      await this.#convert(token, line, context, drafts).catch((error) => {
        if (!(error instanceof KernelscopeError)) throw error;
        this.#report("error", error.message, line);
      });
    }
    this.#frame();
    /** @param {Token} opening */
    const unlinked = (opening) =>
      render([tokens[tokens.indexOf(opening) + 1]]).replace(/<\/?a\b[^>]*>|<img [^>]*>/g, "");
    const opening = tokens.find(({ type, level }) => type === "paragraph_open" && level === 0);
    return {
      id: this.id,
      title: this.#title,
      summary: opening ? unlinked(opening) : "",
      sections: tokens
        .filter(({ type, tag }) => type === "heading_open" && tag === "h2")
        .map((heading) => ({ id: String(heading.attrGet("id")), title: unlinked(heading) })),
      html: render(tokens),
      figures: this.#figures,
    };
  }
}

/**
 * @param {string[]} files
 * @param {{ kinds: ChartKinds, runs: boolean }} options The charts that the page can draw, and whether to
 *   run each figure and check its `expect`.
 * @returns {Promise<{ course: Course, findings: Finding[] }>} The course is of use only if all findings are warnings.
 */
export async function compileCourse(files, { kinds, runs }) {
  /** @type {Finding[]} */
  const findings = [];
  /** @type {InlineTable[]} */
  const tables = [];
  const ids = new Set();
  const drafts = [];
  for (const file of files) {
    try {
      const source = await readText(file);
      if (!source.trim()) throw mistake('The lesson is empty. Start it with "# Its title".');
      /** @type {Report} */
      const report = (severity, message, line) =>
        void findings.push({ severity, file, line: line + 1, message });
      drafts.push(new Draft({ file, id: claim(lessonId(file), ids), source }, report));
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      findings.push({ severity: "error", file, message: error.message });
    }
  }
  const lessons = [];
  for (const draft of drafts) {
    lessons.push(await draft.finish({ folder: dirname(draft.path), kinds, tables, runs }, drafts));
  }
  return { course: { lessons, tables }, findings };
}

/** @param {Finding} finding */
export const describeFinding = ({ severity, file, line, message }) =>
  `${severity === "warning" ? "warning" : "error"}: ${file}${line ? `:${line}` : ""}: ${message}`;
