// Turns Markdown lessons into what the Lessons page shows (docs/authoring.md). Every mistake is collected, with its
// file and line, so that an author sees them all at once.
import { dirname, resolve } from "node:path";
import { KernelscopeError, show } from "../../core/errors.js";
import { readText } from "../files.js";
import { claim, inlineImage, lessonId, mistake, pageAddress, slugOf } from "./addresses.js";
import { closingOf, isFigure } from "./directives.js";
import { claimLabel, findExercises, frameExercises, nameExercise, reporting } from "./exercises.js";
import { compileFigure } from "./figures.js";
import { footnoteWriter } from "./footnotes.js";
import { HeldBack } from "./held-back.js";
import { becomes, markdown, mathsOnly, render, textOf, withLines } from "./markdown.js";
import { plainMaths, typeset } from "./maths.js";
import { dataFilesOf, filesNamedIn, outside } from "./outside.js";
import { compileQuestion } from "./questions.js";
import { markLiveNumbers, Results } from "./results.js";
import { sceneSlugs } from "./scenes.js";
import { checkMaths, checkSlips } from "./slips.js";
import { compileTask } from "./tasks.js";
import { figureKeys } from "./versions.js";

/**
 * @import { Token } from "markdown-it"
 * @import { Course, Item, Lesson } from "../../course/course.js"
 * @import { ChartKinds } from "../../experiment/format/chart-options.js"
 * @import { InlineTable } from "../../tables/inline.js"
 *
 * @typedef {{ severity: "error" | "unmet" | "warning" | "note", file: string, line?: number, message: string }} Finding
 *   "unmet" is a figure's `expect` that does not hold. A "note" tells of nothing wrong.
 * @typedef {(severity: Finding["severity"], message: string, line: number) => void} Report Lines count from 0.
 * @typedef {{ folder: string, kinds: ChartKinds, tables: InlineTable[], runs: boolean, heldBack?: HeldBack }} Context
 *   Only an assignment has `heldBack`.
 *
 * @typedef {{ id: string, number: number, label?: string, task?: string }} FigureName The `meta` of a figure's token.
 */

const { escapeHtml, unescapeAll } = markdown.utils;

const FRONT_MATTER = /^---[ \t]*\n(\w[\w-]*:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?=\n|$)/;
/** Easily typed or pasted by mistake, and then the line is not the heading, item or indented JSON that it seems. */
const STRAY_HARD_SPACES = /^[ \t\u00a0>]*(?:(?:#+|[-+*]|\d+[.)])[ \u00a0]+)?/gm;
const CAPTION = /^(?:figure|caption):\s*/i;
const PLAIN_TAG = /^<\/?(?:br|sub|sup|kbd)\s*\/?>$/i;

/** One lesson on its way from Markdown to HTML. */
class Draft {
  /** @type {Set<string>} */
  anchors = new Set();
  /** @type {Map<string, string[]>} Of each figure, by its id and by its label. */
  scenes = new Map();
  /** @type {string[]} The images and data files that it names, whether or not they exist. */
  sources = [];
  /** @type {import("./exercises.js").Exercise[]} */
  #exercises = [];
  #front;
  /** @type {Record<string, unknown>} */
  #macros = {};
  /** @type {import("./formulas.js").Notes} */
  #notes = { guessed: new Set(), doubts: [] };
  #tokens;
  #footnoteHtml;
  #report;

  /**
   * @param {{ file: string, id: string, source: string, isAssignment: boolean }} lesson
   * @param {Report} report
   */
  constructor({ file, id, source, isAssignment }, report) {
    this.path = resolve(file);
    this.id = id;
    this.#report = report;
    const text = source
      .replace(/\r\n?/g, "\n")
      .replace(STRAY_HARD_SPACES, (start) => start.replaceAll("\u00a0", " "));
    const [front = ""] = FRONT_MATTER.exec(text) ?? [];
    this.#front = front;
    const body = front.replace(/.+/g, "") + text.slice(front.length);
    this.#tokens = markdown.parse(body, { ...this.#notes, isAssignment });
    markLiveNumbers(this.#tokens);
    for (const { message, line } of this.#notes.doubts) report("warning", message, line);
    this.#nameParts(front);
    this.#footnoteHtml = footnoteWriter(id, this.anchors);
  }

  /**
   * A heading for a lesson that starts with none.
   * @param {string} front Its front matter.
   */
  #givenTitle(front) {
    const found = /^title:\s*(["']?)(.+?)\1\s*$/im.exec(front);
    if (!found) this.#report("warning", 'The lesson has no title. Start it with "# Its title".', 0);
    // Between double quotes, YAML writes a backslash twice.
    const title = found?.[1] === '"' ? found[2].replace(/\\([\\"])/g, "$1") : (found?.[2] ?? this.id);
    const line = front.slice(0, found?.index ?? 0).split("\n").length - 1;
    if (found) this.#notes.guessed.add(line);
    const heading = markdown.parse("# title", {});
    Object.assign(heading[1], { children: mathsOnly.parseInline(title, {})[0].children, map: [line, line] });
    return heading;
  }

  /**
   * Gives each heading, figure and exercise its address, and the lesson one title above everything else.
   * @param {string} front
   */
  #nameParts(front) {
    const tokens = this.#tokens;
    const figures = tokens.filter((token) => isFigure(token) || token.type === "withheld_figure");
    for (const [i, token] of figures.entries()) {
      if (isFigure(token)) this.#nameFigure(token, i + 1);
      else becomes(token, "");
    }
    this.#exercises = findExercises(tokens, this.anchors, this.#report);
    const first = tokens.findIndex(({ type }) => type === "heading_open");
    const own =
      tokens[first]?.tag === "h1" && tokens[first].level === 0
        ? tokens.splice(first, 3)
        : this.#givenTitle(front);
    for (const token of tokens) if (token.tag === "h1") token.tag = "h2";
    tokens.unshift(...own);
    for (const [i, token] of tokens.entries()) {
      if (token.type !== "heading_open") continue;
      token.attrSet("id", claim(slugOf(textOf(tokens[i + 1])) || "section", this.anchors));
    }
    for (const exercise of this.#exercises) {
      if (!exercise.id) nameExercise(exercise, this.anchors, this.#report);
      const figure = exercise.body.find(({ type }) => type === "figure");
      if (figure?.meta && exercise.type === "task") figure.meta.task = exercise.id;
    }
  }

  /**
   * @param {Token} token
   * @param {number} number
   */
  #nameFigure(token, number) {
    const id = claim(`figure-${number}`, this.anchors);
    const [, given] = /#([^\s}]*)/.exec(token.info) ?? [];
    const refuse = (/** @type {string} */ message) => this.#report("error", message, token.map?.[0] ?? 0);
    const label = given === undefined ? undefined : claimLabel(given, this.anchors, refuse);
    Object.assign(token, { type: "figure", meta: { id, number, label } });
    for (const name of label ? [id, label] : [id]) this.scenes.set(name, sceneSlugs(token.content));
  }

  /**
   * @param {Token} token A formula, or what looks like one.
   * @param {number} line
   */
  #setMaths(token, line) {
    const { type, content, info } = token;
    const meta = /** @type {{ whole: string, plain?: string }} */ (token.meta);
    const isDisplay = type === "maths_display";
    // Unless it is set below, it is shown as it was typed.
    meta.plain = meta.whole + info;
    becomes(token, token.map ? `<pre>${escapeHtml(meta.plain)}</pre>` : escapeHtml(meta.plain));
    const warning = checkMaths(type, content);
    if (warning) return this.#report("warning", warning, line);
    const { mathml, hidden } = typeset(content, isDisplay, this.#macros);
    if (hidden) this.#report("warning", hidden, line);
    const wrapper = isDisplay ? mathml && "formula" : info && "whole";
    becomes(token, wrapper ? `<span class="${wrapper}">${mathml}${info}</span>` : mathml);
    meta.plain = unescapeAll(plainMaths(mathml)) + info;
  }

  /**
   * @param {Token} token
   * @param {number} line
   * @param {Context} context
   * @param {Draft[]} drafts
   * @param {Results} results
   */
  async #convert(token, line, context, drafts, results) {
    if (token.type.startsWith("maths")) return this.#setMaths(token, line);
    const warning = checkSlips(token);
    if (warning) this.#report("warning", warning, line);
    const { type, content } = token;
    const addressIn = (/** @type {string} */ name) => markdown.normalizeLinkText(String(token.attrGet(name)));
    const footnote = this.#footnoteHtml(token);
    if (footnote) {
      becomes(token, footnote);
    } else if (type === "html_block" || type === "html_inline") {
      token.content = content.replace(/<!--.*?-->/gs, "").trim();
      const tag = token.content;
      if (tag && !PLAIN_TAG.test(tag)) {
        becomes(token, escapeHtml(tag));
        throw mistake(
          `${show(tag)} is HTML, which a lesson cannot hold. Use Markdown, or write \\< for "<".`,
        );
      }
    } else if (type === "image") {
      const source = addressIn("src");
      this.#names(source);
      token.attrSet("src", await inlineImage(source, context.folder));
      for (const part of token.children ?? []) part.content = String(part.meta?.plain ?? part.content);
      if (!source.startsWith("data:")) this.#inlined(source.replaceAll("\\", "/"), line);
    } else if (type === "link_open") {
      const address = pageAddress(addressIn("href"), this, drafts);
      if (address) token.attrSet("href", address);
    } else if (type === "figure") {
      /** @type {Report} */
      const report = (severity, message, within) => this.#report(severity, message, line + 1 + within);
      const { id, label, task } = /** @type {FigureName} */ (token.meta);
      for (const file of filesNamedIn(content)) this.#names(file);
      const figure = await compileFigure(content, context, report, Boolean(task));
      const start = this.#exercises.find((exercise) => exercise.id === task)?.line ?? line;
      results.figures.push({ ...figure, line: start, names: [task ?? [], label ?? [], id].flat() });
      if (!figure.experiment) return;
      for (const { file, within } of dataFilesOf(content)) this.#inlined(file, line + 1 + within);
    }
  }

  /** @param {string} file */
  #names(file) {
    if (/^data:|\0/.test(file)) return;
    this.sources.push(resolve(dirname(this.path), file.replaceAll("\\", "/")));
  }

  /**
   * @param {string} file As the lesson names it.
   * @param {number} line
   */
  #inlined(file, line) {
    const path = outside(file, dirname(this.path));
    if (path) this.#report("note", `${path} is outside the lesson's folder, and goes into the page.`, line);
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
      const { id, number, label, task } = /** @type {FigureName} */ (token.meta);
      const link = `<a href="#lessons/${escapeHtml(this.id)}/${id}">Figure ${number}</a>`;
      const goal = task ? `<ks-goal data-item="${task}"></ks-goal>` : "";
      const figure = `<ks-figure${label ? ` id="${label}"` : ""}></ks-figure>`;
      becomes(
        token,
        `<figure id="${id}">${goal}${figure}<figcaption>${link} ${caption}</figcaption></figure>`,
      );
    }
  }

  /**
   * Sets the live numbers, and reads the questions and tasks. Both may refer to a figure further down.
   * @param {Context} context
   * @param {Results} results
   */
  async #items(context, results) {
    const [tokens, report] = [this.#tokens, this.#report];
    const headings = tokens.filter((_, i) => tokens[i - 1]?.type === "heading_open");
    const inHeadings = new Set(headings.flatMap(({ children }) => children ?? []));
    for (const { token, line } of withLines(tokens)) {
      if (token.type !== "live_number") continue;
      if (inHeadings.has(token)) report("error", "A heading cannot hold a live number.", line);
      await results.setNumber(token, line, report);
    }
    /** @type {Item[]} */
    const items = [];
    for (const exercise of this.#exercises) {
      const item = await reporting(report, exercise.line, async () =>
        exercise.type === "task"
          ? compileTask(exercise, results.figures, context, report)
          : compileQuestion(exercise, tokens, results, Boolean(context.heldBack)),
      );
      if (item) items.push(item);
    }
    frameExercises(tokens, this.#exercises);
    return items;
  }

  /**
   * The image or the figure that the front matter names for the overview.
   * @param {Context} context
   * @param {Results} results
   */
  #picture({ folder }, { figures }) {
    const found = /^(?:thumbnail|image):[ \t]*(["']?)#?(.+?)\1\s*$/im.exec(this.#front);
    if (!found) return undefined;
    const [, , name] = found;
    const line = this.#front.slice(0, found.index).split("\n").length - 1;
    const figure = figures.findIndex(({ names }) => names.includes(name.toLowerCase()));
    // The front matter may be meant for another program too, so a picture that will not do stops nothing.
    return reporting(
      (_, ...finding) => this.#report("warning", ...finding),
      line,
      async () => {
        if (figure >= 0) return figure;
        this.#names(name);
        const image = await inlineImage(name, folder);
        if (!name.startsWith("data:")) this.#inlined(name, line);
        return image;
      },
    );
  }

  /**
   * @param {Context} context
   * @param {Draft[]} drafts
   * @returns {Promise<Lesson>}
   */
  async finish(context, drafts) {
    const tokens = this.#tokens;
    const results = new Results(context);
    for (const { token, line } of withLines(tokens)) {
      await this.#convert(token, line, context, drafts, results).catch((error) => {
        if (!(error instanceof KernelscopeError)) throw error;
        if (!token.meta?.isGuess && !this.#notes.guessed.has(line))
          return this.#report("error", error.message, line);
        this.#report("warning", `${error.message.replace(/\.$/, "")}. It is left as it was typed.`, line);
      });
    }
    const inBlocks = new Set(
      tokens.flatMap(({ type }, i) =>
        type === "directive_open" ? tokens.slice(i, closingOf(tokens, i)) : [],
      ),
    );
    const opening = tokens.find(
      (token) => token.type === "paragraph_open" && token.level === 0 && !inBlocks.has(token),
    );
    const items = await this.#items(context, results);
    this.#frame();
    /** @param {Token} opening */
    const unlinked = (opening) =>
      render([tokens[tokens.indexOf(opening) + 1]]).replace(
        /<sup id=.*?<\/sup>|<\/?(?:a|ks-number)\b[^>]*>|<img [^>]*>/g,
        "",
      );
    return {
      id: this.id,
      title: textOf(tokens[1]),
      heading: unlinked(tokens[0]),
      summary: opening ? unlinked(opening) : "",
      sections: tokens
        .filter(({ type, tag }) => type === "heading_open" && tag === "h2")
        .map((heading) => ({ id: String(heading.attrGet("id")), title: unlinked(heading) })),
      html: render(tokens),
      figures: results.figures.map(({ experiment = {} }) => experiment),
      figureKeys: figureKeys(results.figures, items, context.tables),
      items,
      numbers: results.numbers,
      picture: await this.#picture(context, results),
    };
  }
}

/**
 * @param {string[]} files
 * @param {{ kinds: ChartKinds, runs: boolean, isAssignment?: boolean }} options The charts that the page can draw;
 *   whether to run each figure and check its `expect`; and whether to leave out solutions, answers and test rows,
 *   which are then not checked either.
 * @returns {Promise<{ course: Course, findings: Finding[], sources: string[] }>} The course is of use only if no
 *   finding is a mistake. `sources` are the paths of the lessons, and of the files that they name.
 */
export async function compileCourse(files, { kinds, runs, isAssignment = false }) {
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
      drafts.push(new Draft({ file, id: claim(lessonId(file), ids), source, isAssignment }, report));
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      findings.push({ severity: "error", file, message: error.message });
    }
  }
  const lessons = [];
  const heldBack = isAssignment ? new HeldBack() : undefined;
  for (const draft of drafts) {
    lessons.push(await draft.finish({ folder: dirname(draft.path), kinds, tables, runs, heldBack }, drafts));
  }
  heldBack?.check();
  const sources = [...files.map((file) => resolve(file)), ...drafts.flatMap((draft) => draft.sources)];
  return { course: { lessons, tables, ...(isAssignment && { isAssignment }) }, findings, sources };
}

/** @param {Finding} finding */
export const isMistake = ({ severity }) => severity === "error" || severity === "unmet";

/** @param {Finding} finding */
export const describeFinding = ({ severity, file, line, message }) =>
  `${severity === "unmet" ? "error" : severity}: ${file}${line ? `:${line}` : ""}: ${message}`;
