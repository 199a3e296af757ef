// What a lesson's text takes from its figures' results: live numbers, and the answers to questions.
import { show, suggest } from "../../core/errors.js";
import { isRecord } from "../../core/input.js";
import { experimentOf } from "../../course/course.js";
import { NUMBER_FORMAT, writeValue } from "../../course/number-format.js";
import { checkPaths, keysOf, lookUp } from "../../experiment/checks.js";
import { expandVariants, normalizeExperiment, parseJson } from "../../experiment/format/index.js";
import { withParams } from "../../experiment/format/steps.js";
import { runExperiment } from "../../experiment/run.js";
import { becomes, markdown } from "./markdown.js";
import { mistakeAt, reporting } from "./mistakes.js";

/**
 * @import { Token } from "markdown-it"
 * @import { LiveNumber } from "../../course/course.js"
 * @import { Context } from "./compile.js"
 * @import { Report, Written } from "./mistakes.js"
 *
 * @typedef {{ names: string[], line: number, experiment?: Record<string, any>, holdsBackTest?: boolean }} Figure
 *   A task's figure has the task's `line`. It has no `experiment` after a mistake.
 */

const ROLE = "{eval}";

/**
 * Finds {eval}`path`, as MyST writes it, and `{eval} path`, as Quarto would.
 * @param {Token[]} tokens
 */
export function markLiveNumbers(tokens) {
  for (const children of tokens.map((token) => token.children ?? [])) {
    for (const [i, token] of children.entries()) {
      if (token.type !== "code_inline") continue;
      const before = children[i - 1];
      if (before?.type === "text" && before.content.endsWith(ROLE)) {
        before.content = before.content.slice(0, -ROLE.length);
      } else if (token.content.startsWith(`${ROLE} `)) token.content = token.content.slice(ROLE.length);
      else continue;
      token.type = "live_number";
    }
  }
}

/**
 * @param {string} name
 * @param {Written} setting
 */
export function valuesIn(name, setting) {
  let values;
  try {
    values = parseJson(setting.value);
  } catch {
    // The message below shows what is wanted.
  }
  if (isRecord(values)) return values;
  throw mistakeAt(`:${name}: must be JSON on one line, such as { "C": 10, "gamma": 0.5 }.`, setting);
}

export class Results {
  /** @type {Figure[]} */
  figures = [];
  /** @type {LiveNumber[]} */
  numbers = [];
  /** @type {Map<string, ReturnType<typeof runExperiment>>} */
  #runs = new Map();
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * Which value is meant. With no figure's name, it is of the figure above, or else of the first.
   * @param {Written} reference Such as "svm.variants[1].scores.train.accuracy".
   * @returns {Omit<LiveNumber, "format"> | undefined} Nothing if that figure has a mistake.
   */
  place(reference) {
    const { figures } = this;
    const keys = keysOf(reference.value.replace(/^\{eval\}`(.*)`$/, "$1").trim());
    const named = figures.findIndex(({ names }) => names.includes(keys[0].toLowerCase()));
    if (named >= 0) keys.shift();
    const above = figures.findLastIndex(({ line }) => line <= reference.line);
    const figure = named >= 0 ? named : Math.max(0, above);
    try {
      checkPaths({ [keys.join(".")]: {} }, "");
    } catch (error) {
      const isMisnamed = named < 0 && !["scores", "variants"].includes(keys[0]);
      const hint = isMisnamed
        ? suggest(keys[0], [...figures.flatMap(({ names }) => names), "scores", "fit", "search"])
        : String(/** @type {Error} */ (error).message.split("which no result has. ")[1]);
      throw mistakeAt(`${show(reference.value)} is not a value of a figure's result. ${hint}`, reference);
    }
    if (figures.length === 0) throw mistakeAt(`${show(reference.value)} needs a figure.`, reference);
    const { experiment, holdsBackTest } = figures[figure];
    if (!experiment) return undefined;
    const variant = keys[0] === "variants" ? Number(keys.splice(0, 2)[1]) : undefined;
    if (variant !== undefined && !experiment.variants[variant]) {
      const count = experiment.variants.length;
      throw mistakeAt(
        `${show(reference.value)} counts variants from 0, and the figure has ${count}.`,
        reference,
      );
    }
    if (holdsBackTest && keys.slice(0, 2).includes("test")) {
      throw mistakeAt(`${show(reference.value)} needs test rows, which an assignment leaves out.`, reference);
    }
    return { figure, variant, path: keys.join(".") };
  }

  /**
   * @param {Omit<LiveNumber, "format">} place
   * @param {Written} reference
   * @param {Record<string, unknown>} [params]
   */
  async #valueAt({ figure, variant, path }, reference, params = {}) {
    const key = JSON.stringify([figure, variant, params]);
    if (!this.#runs.has(key)) {
      const given = experimentOf(this.figures[figure].experiment ?? {}, this.#context.tables);
      const whole = normalizeExperiment(given, { isFigure: true });
      const one = variant === undefined ? whole : expandVariants(whole)[variant];
      this.#runs.set(key, runExperiment({ ...one, steps: withParams(one.steps, params), variants: [] }));
    }
    const { value, problem } = lookUp(await this.#runs.get(key), path);
    if (!problem && typeof value !== "object") return value;
    const found = problem ?? `it is ${value ? `a group of ${Object.keys(value).join(", ")}` : "null"}`;
    throw mistakeAt(`${show(reference.value)} has no single value: ${found}.`, reference);
  }

  /**
   * The value of a figure as it is written, or with other parameters.
   * @param {Written} reference
   * @param {Written} [params]
   */
  async answerFor(reference, params) {
    const place = this.place(reference);
    const value = place ? await this.#valueAt(place, reference, params && valuesIn("with", params)) : 0;
    if (typeof value === "number" && Number.isFinite(value)) return value;
    throw mistakeAt(`${show(reference.value)} is ${show(value)}, which is not a number.`, reference);
  }

  /**
   * Makes a token a <ks-number>. If figures are run, it holds its first value, unless that is a test score.
   * @param {Token} token
   * @param {number} line
   * @param {Report} report
   */
  async setNumber(token, line, report) {
    const [value, ...rest] = token.content.trim().split(":");
    const format = rest.join(":").trim();
    Object.assign(becomes(token, ""), { meta: { plain: "…" } });
    await reporting(report, line, async () => {
      if (!NUMBER_FORMAT.test(format)) {
        throw mistakeAt(`${show(format)} is not a format. Write one like .2f, .0%, .3g or ,d.`, { line });
      }
      const place = this.place({ value, line });
      if (!place) return;
      const first = this.#context.runs ? await this.#valueAt(place, { value, line }) : undefined;
      const shown =
        first === undefined || place.path.startsWith("scores.test") ? "…" : writeValue(first, format);
      const position = this.numbers.push({ ...place, format }) - 1;
      becomes(token, `<ks-number data-number="${position}">${markdown.utils.escapeHtml(shown)}</ks-number>`);
    });
  }
}
