// One lesson on its way from Markdown to HTML: first outlined, and then finished token by token.
import { dirname, resolve } from "node:path";
import { KernelscopeError, show } from "../../core/errors.js";
import { inlineImage, pageAddress } from "./addresses.js";
import { compileFigure } from "./figures.js";
import { footnoteWriter } from "./footnotes.js";
import { frame } from "./frames.js";
import { nameLoneFormulas } from "./lone-formulas.js";
import { becomes, markdown, render, withLines } from "./markdown.js";
import { plainMaths, typeset } from "./maths.js";
import { mistake, reporting } from "./mistakes.js";
import { contentsOf, firstParagraph, headingOf, outline } from "./outline.js";
import { dataFilesOf, filesNamedIn, outside } from "./outside.js";
import { compileQuestion } from "./questions.js";
import { markLiveNumbers, Results } from "./results.js";
import { checkMaths, checkSlips } from "./slips.js";
import { partsOf } from "./source.js";
import { compileTask } from "./tasks.js";
import { figureKeys } from "./versions.js";

/**
 * @import { Token } from "markdown-it"
 * @import { Item, Lesson } from "../../course/course.js"
 * @import { Target } from "./addresses.js"
 * @import { Context } from "./compile.js"
 * @import { Report, Written } from "./mistakes.js"
 */

const { escapeHtml, unescapeAll } = markdown.utils;

const PLAIN_TAG = /^<\/?(?:br|sub|sup|kbd)\s*\/?>$/i;

/**
 * Drops comments, and throws for any other HTML but the few plain tags.
 * @param {Token} token
 */
function setHtml(token) {
  const html = token.content.replace(/<!--.*?-->/gs, "").trim();
  token.content = html;
  if (!html || PLAIN_TAG.test(html)) return;
  becomes(token, escapeHtml(html));
  throw mistake(`${show(html)} is HTML, which a lesson cannot hold. Use Markdown, or write \\< for "<".`);
}

/**
 * @param {Token} token
 * @param {string} attribute
 */
const addressIn = (token, attribute) => markdown.normalizeLinkText(String(token.attrGet(attribute)));

export class Draft {
  /** @type {string[]} The images and data files that it names, whether or not they exist. */
  sources = [];
  /** @type {Record<string, unknown>} */
  #macros = {};
  /** @type {import("./formulas.js").Notes} */
  #notes = { guessed: new Set(), doubts: [] };
  #context;
  #report;
  #tokens;
  #exercises;
  #results;
  #picture;
  #footnoteHtml;

  /**
   * @param {{ file: string, id: string, source: string }} lesson
   * @param {Omit<Context, "folder">} context
   * @param {Report} report
   */
  constructor({ file, id, source }, context, report) {
    const path = resolve(file);
    const { body, title, picture } = partsOf(source);
    this.#context = { ...context, folder: dirname(path) };
    this.#report = report;
    this.#results = new Results(this.#context);
    this.#picture = picture;
    this.#tokens = markdown.parse(body, { ...this.#notes, isAssignment: Boolean(context.heldBack) });
    markLiveNumbers(this.#tokens);
    for (const { message, line } of this.#notes.doubts) report("warning", message, line);
    const { anchors, scenes, exercises } = outline(this.#tokens, () => this.#otherTitle(title, id), report);
    this.#exercises = exercises;
    this.#footnoteHtml = footnoteWriter(id, anchors);
    /** @type {Target} What links can lead to. */
    this.target = { path, id, anchors, scenes };
  }

  /**
   * @param {Written | undefined} title From the front matter.
   * @param {string} id
   */
  #otherTitle(title, id) {
    if (title) this.#notes.guessed.add(title.line);
    else this.#report("warning", 'The lesson has no title. Start it with "# Its title".', 0);
    return headingOf(title ?? { value: id, line: 0 });
  }

  /** @param {string} file As the lesson names it. */
  #addSource(file) {
    if (/^data:|\0/.test(file)) return;
    this.sources.push(resolve(this.#context.folder, file.replaceAll("\\", "/")));
  }

  /**
   * @param {string} file One that goes into the page.
   * @param {number} line
   */
  #noteIfOutside(file, line) {
    const path = outside(file, this.#context.folder);
    if (path) this.#report("note", `${path} is outside the lesson's folder, and goes into the page.`, line);
  }

  /**
   * @param {string} source As the lesson names it.
   * @param {number} line
   * @returns {Promise<string>} The image itself, as an address.
   */
  async #image(source, line) {
    this.#addSource(source);
    const image = await inlineImage(source, this.#context);
    if (!source.startsWith("data:")) this.#noteIfOutside(source.replaceAll("\\", "/"), line);
    return image;
  }

  /**
   * @param {Token} token A formula, or what looks like one.
   * @param {number} line
   */
  #setMaths(token, line) {
    const { type, content, info: punctuation } = token;
    const meta = /** @type {{ whole: string, plain?: string }} */ (token.meta);
    const isDisplay = type === "maths_display";
    // Unless it is set below, it is shown as it was typed.
    meta.plain = meta.whole + punctuation;
    becomes(token, token.map ? `<pre>${escapeHtml(meta.plain)}</pre>` : escapeHtml(meta.plain));
    const warning = checkMaths(type, content);
    if (warning) return this.#report("warning", warning, line);
    const { mathml, hidden } = typeset(content, isDisplay, this.#macros);
    if (hidden) this.#report("warning", hidden, line);
    const wrapper = isDisplay ? mathml && "formula" : punctuation && "whole";
    becomes(token, wrapper ? `<span class="${wrapper}">${mathml}${punctuation}</span>` : mathml);
    meta.plain = unescapeAll(plainMaths(mathml)) + punctuation;
  }

  /**
   * @param {Token} token
   * @param {number} line That of the fence which opens it.
   */
  async #readFigure({ content, meta }, line) {
    /** @type {Report} */
    const report = (severity, message, within) => this.#report(severity, message, line + 1 + within);
    const { id, label, task } = /** @type {import("./outline.js").FigureName} */ (meta);
    for (const file of filesNamedIn(content)) this.#addSource(file);
    const figure = await compileFigure(content, this.#context, report, Boolean(task));
    const start = this.#exercises.find((exercise) => exercise.id === task)?.line ?? line;
    this.#results.figures.push({ ...figure, line: start, names: [task ?? [], label ?? [], id].flat() });
    if (!figure.experiment) return;
    for (const { file, within } of dataFilesOf(content)) this.#noteIfOutside(file, line + 1 + within);
  }

  /**
   * @param {Token} token
   * @param {number} line
   * @param {Target[]} targets
   */
  async #convert(token, line, targets) {
    const { type } = token;
    if (type.startsWith("maths")) return this.#setMaths(token, line);
    const warning = checkSlips(token);
    if (warning) this.#report("warning", warning, line);
    const footnote = this.#footnoteHtml(token);
    if (footnote) becomes(token, footnote);
    else if (type === "html_block" || type === "html_inline") setHtml(token);
    else if (type === "figure") await this.#readFigure(token, line);
    else if (type === "image") {
      token.attrSet("src", await this.#image(addressIn(token, "src"), line));
      for (const part of token.children ?? []) part.content = String(part.meta?.plain ?? part.content);
    } else if (type === "link_open") {
      const address = pageAddress(addressIn(token, "href"), this.target, targets);
      if (address) token.attrSet("href", address);
    }
  }

  /** @param {Target[]} targets */
  async #convertAll(targets) {
    for (const { token, line } of withLines(this.#tokens)) {
      await this.#convert(token, line, targets).catch((error) => {
        if (!(error instanceof KernelscopeError)) throw error;
        const mayBeText = token.meta?.isGuess || this.#notes.guessed.has(line);
        if (!mayBeText) return this.#report("error", error.message, line);
        this.#report("warning", `${error.message.replace(/\.$/, "")}. It is left as it was typed.`, line);
      });
    }
  }

  async #setLiveNumbers() {
    const [tokens, report] = [this.#tokens, this.#report];
    const headings = tokens.filter((_, i) => tokens[i - 1]?.type === "heading_open");
    const inHeadings = new Set(headings.flatMap(({ children }) => children ?? []));
    for (const { token, line } of withLines(tokens)) {
      if (token.type !== "live_number") continue;
      if (inHeadings.has(token)) report("error", "A heading cannot hold a live number.", line);
      await this.#results.setNumber(token, line, report);
    }
  }

  async #readItems() {
    const [context, results, report] = [this.#context, this.#results, this.#report];
    /** @type {Item[]} */
    const items = [];
    for (const exercise of this.#exercises) {
      const item = await reporting(report, exercise.line, async () =>
        exercise.type === "task"
          ? compileTask(exercise, results.figures, context, report)
          : compileQuestion(exercise, this.#tokens, results, Boolean(context.heldBack)),
      );
      if (item) items.push(item);
    }
    return items;
  }

  /** The figure's position or the image that the front matter names for the overview. */
  async #readPicture() {
    if (!this.#picture) return undefined;
    const { value, line } = this.#picture;
    const label = value.replace(/^#/, "").toLowerCase();
    const figure = this.#results.figures.findIndex(({ names }) => names.includes(label));
    if (figure >= 0) return figure;
    /** @type {Report} The front matter may be meant for another program too, so a bad picture stops nothing. */
    const warn = (_, ...finding) => this.#report("warning", ...finding);
    return reporting(warn, line, () => this.#image(value, line));
  }

  /**
   * @param {Target[]} targets Of all the lessons in the page.
   * @returns {Promise<Lesson>}
   */
  async finish(targets) {
    const tokens = this.#tokens;
    const { id } = this.target;
    const { figures, numbers } = this.#results;
    await this.#convertAll(targets);
    nameLoneFormulas(tokens);
    const summary = firstParagraph(tokens);
    // These come after all the figures, since they may refer to one further down.
    await this.#setLiveNumbers();
    const items = await this.#readItems();
    frame(tokens, this.#exercises, id);
    return {
      id,
      ...contentsOf(tokens, summary),
      html: render(tokens),
      figures: figures.map(({ experiment = {} }) => experiment),
      figureKeys: figureKeys(figures, items, this.#context.tables),
      items,
      numbers,
      picture: await this.#readPicture(),
    };
  }
}
