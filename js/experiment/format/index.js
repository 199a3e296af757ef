// The experiment format, version 1 (docs/experiments.md). Normalising checks an experiment and writes out every
// default; doing it twice changes nothing. It reads no file and fits nothing.
import * as v from "valibot";
import { KernelscopeError, show } from "../../core/errors.js";
import { isRecord } from "../../core/input.js";
import { LIMITS } from "../limits.js";
import { invalid, isData, parse, record, section, text, wrong } from "./check.js";
import { NO_DATA, normalizeData } from "./data.js";
import { normalizeExpect } from "./expect.js";
import { checkFolds } from "./folds.js";
import { normalizeSearch } from "./search.js";
import { normalizeSplit } from "./split.js";
import { normalizeSteps, taskOf } from "./steps.js";
import { checkTargetIsThere, withoutGuessedTarget } from "./unlabelled.js";

/**
 * @typedef {object} Single One experiment, without variants.
 * @property {1} kernelscope
 * @property {string} label
 * @property {import("./data.js").Data} data
 * @property {import("./split.js").Split} split
 * @property {import("./steps.js").Step[]} steps
 * @property {import("./search.js").Search | null} search
 * @property {import("./expect.js").Expect} expect
 * @property {Record<string, any>} view
 *
 * @typedef {Single & { variants: (Partial<Single> & { label: string })[] }} Experiment
 * @typedef {{ keepKeys?: boolean, isFigure?: boolean }} Options `keepKeys` leaves the bare names in a grid bare. A
 *   figure may have no `steps`, and then no `data` either.
 */

export const EXPERIMENT_FORMAT = 1;

const SECTIONS = /** @type {const} */ (["data", "split", "steps", "search", "expect", "view"]);
const anything = v.optional(v.unknown());
const sections = Object.fromEntries(SECTIONS.map((name) => [name, anything]));
const VARIANTS = `a list of at most ${LIMITS.variants} objects, each with a "label"`;
const entries = {
  kernelscope: anything,
  label: v.optional(text, ""),
  ...sections,
  variants: v.nullish(v.pipe(v.array(v.unknown(), VARIANTS), v.maxLength(LIMITS.variants, VARIANTS)), []),
};
const variantEntries = { label: v.pipe(text, v.nonEmpty("a name for the variant")), ...sections };
const view = v.pipe(
  record(),
  v.check((value) => isData(value), "plain JSON data"),
);

/** @param {Record<string, unknown>} given */
function checkVersion({ kernelscope: version, kernelscopeModel, kernelscopeHandIn }) {
  if (version === EXPERIMENT_FORMAT) return;
  if (Number.isInteger(version) && Number(version) > EXPERIMENT_FORMAT) {
    throw new KernelscopeError(
      "newer-format",
      `This experiment is in format version ${version}, which is newer than the version ${EXPERIMENT_FORMAT} ` +
        "that this kernelscope reads. Update kernelscope.",
    );
  }
  if (kernelscopeModel !== undefined)
    throw invalid("This", "is a saved model, not an experiment. Use it to predict.");
  if (kernelscopeHandIn !== undefined)
    throw invalid("This", "is a hand-in, not an experiment. Open it at the end of its lesson, or mark it.");
  throw wrong("kernelscope", version, `the format's version: start the experiment with "kernelscope": 1`);
}

/** Left out, or as normalising writes a section that was. @param {unknown} section */
const isAbsent = (section) =>
  section === undefined ||
  ((Array.isArray(section) || isRecord(section)) && Object.values(section).every((value) => value === null));

/**
 * @param {Record<string, unknown> & { label: string }} given
 * @param {(name: string) => string} pathOf
 * @param {Options} options
 * @returns {Single}
 */
function normalizeSingle(given, pathOf, { keepKeys, isFigure }) {
  const hasModel = !(isFigure && isAbsent(given.steps));
  const steps = hasModel ? normalizeSteps(given.steps, pathOf("steps")) : [];
  const task = hasModel ? taskOf(steps) : null;
  const source =
    hasModel || !isAbsent(given.data) ? normalizeData(given.data, { task, path: pathOf("data") }) : NO_DATA;
  const data = hasModel ? withoutGuessedTarget(source, steps) : source;
  if (hasModel) checkTargetIsThere(data, steps, pathOf("data"));
  for (const name of hasModel ? [] : ["search", "expect"]) {
    if (!isAbsent(given[name] ?? undefined))
      throw invalid(pathOf(name), 'needs a model. Add "steps", or remove it.');
  }
  const split = normalizeSplit(given.split, pathOf("split"));
  if (task && data.task !== task) {
    throw invalid(
      `${pathOf("steps")}[${steps.length - 1}]`,
      `is ${steps[steps.length - 1].type}, a model for ${task}, but ${pathOf("data")}.task is ` +
        `"${data.task}". Choose a model for ${data.task}, such as ${data.task === "regression" ? "SVR" : "SVC"}.`,
    );
  }
  if (split.stratify && (data.task === "regression" || data.target === false)) {
    throw invalid(
      `${pathOf("split")}.stratify`,
      `is true, but ${data.task ?? "a table with no target"} has no classes to balance. Set it to false.`,
    );
  }
  if (split.fresh && !data.generator) {
    throw invalid(`${pathOf("split")}.fresh`, "draws new points, which only a generator can. Remove it.");
  }
  if (split.rows && (data.validation || data.test)) {
    throw invalid(
      `${pathOf("split")}.rows`,
      "lists the rows of one table, and the data have several. Remove it.",
    );
  }
  const search = hasModel ? normalizeSearch(given.search, { steps, keepKeys, path: pathOf("search") }) : null;
  const hasValidation = "validation" in data || split.validationSize > 0;
  checkFolds(search, { hasGroups: "group" in data, hasValidation, path: pathOf("search") });
  return {
    kernelscope: EXPERIMENT_FORMAT,
    label: given.label,
    data,
    split,
    steps,
    search,
    expect: normalizeExpect(given.expect, pathOf("expect")),
    view: parse(pathOf("view"), view, given.view ?? {}),
  };
}

/**
 * @param {unknown} experiment
 * @param {Options} [options]
 * @returns {Experiment} It shares `view` and an inline table with its argument, which is left unchanged.
 */
export function normalizeExperiment(experiment, options = {}) {
  checkVersion(
    parse("", record('an object, such as { "kernelscope": 1, "data": ..., "steps": ... }'), experiment),
  );
  const given = section("", entries, experiment);
  const base = normalizeSingle(given, (name) => name, options);
  const variants = given.variants.map((value, index) => {
    const path = `variants[${index}]`;
    /** @type {Record<string, unknown> & { label: string }} */
    const own = section(path, variantEntries, value);
    const replaced = SECTIONS.filter((name) => own[name] !== undefined);
    const merged = {
      ...given,
      expect: {},
      label: own.label,
      ...Object.fromEntries(replaced.map((name) => [name, own[name]])),
    };
    /** @param {string} name */
    const pathOf = (name) => (own[name] === undefined ? `(for ${path}) ${name}` : `${path}.${name}`);
    const single = normalizeSingle(merged, pathOf, options);
    // Some defaults follow the model, so a section that the variant inherits can come out differently.
    const differs = {
      data: single.data.task !== base.data.task,
      search: JSON.stringify(single.search) !== JSON.stringify(base.search),
    };
    const kept = SECTIONS.filter((name) => replaced.includes(name) || Reflect.get(differs, name));
    return { label: own.label, ...Object.fromEntries(kept.map((name) => [name, single[name]])) };
  });
  return { ...base, variants };
}

/**
 * The variants as whole experiments. The experiment itself is not among them, and keeps its `expect` to itself.
 * @param {Experiment} experiment Normalised.
 * @returns {Experiment[]}
 */
export const expandVariants = (experiment) =>
  experiment.variants.map((variant) => ({ ...experiment, expect: {}, ...variant, variants: [] }));

/**
 * The JSON in an experiment file or a saved model.
 * @param {string} source
 * @returns {unknown}
 */
export function parseJson(source) {
  try {
    return JSON.parse(source);
  } catch (cause) {
    if (!/^\s*[{[/]/.test(source)) {
      const found = source.trim() ? `starts with ${show(source.trim().slice(0, 30))}` : "is empty";
      const message =
        `This ${found}, but an experiment or a saved model is JSON, and starts with "{". ` +
        'A data file is named inside an experiment, as "data": { "file": ... }.';
      throw new KernelscopeError("invalid-json", message, { cause });
    }
    const reason = /** @type {Error} */ (cause).message.replace(/\s+/g, " ");
    const position = /at position (\d+)/.exec(reason)?.[1];
    const line = position && ` on line ${source.slice(0, Number(position)).split("\n").length}`;
    throw new KernelscopeError(
      "invalid-json",
      `This is not valid JSON${line ?? ""}: ${reason.replace(/( in JSON)? at position.*| is not valid JSON$/, "")}. ` +
        "JSON takes straight double quotes, / in paths, no comments and no comma after the last item.",
      { cause },
    );
  }
}
