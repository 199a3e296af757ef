import { collectWarnings, KernelscopeError, show } from "../core/errors.js";
import { other, resolveOptions } from "../core/schema.js";
import { runSchema } from "../parallel/run.js";
import { checkPaths, runChecks } from "./checks.js";
import { EXPERIMENT_FORMAT, expandVariants, normalizeExperiment } from "./format/index.js";
import { withParams } from "./format/steps.js";
import { savedModel } from "./saved-model.js";
import { describeFit, fitModel } from "./stages/fit.js";
import { nestedScore, shuffledScores } from "./stages/honesty.js";
import { loadData } from "./stages/load.js";
import { scoreBaseline, scoreModel } from "./stages/score.js";
import { searchModel } from "./stages/search.js";
import { splitData, withoutValidation } from "./stages/split.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Label } from "../core/labels.js"
 * @import { Pipeline } from "../estimators/index.js"
 * @import { Check } from "./checks.js"
 * @import { Single } from "./format/index.js"
 * @import { Task } from "./format/steps.js"
 * @import { Nested, Shuffled } from "./stages/honesty.js"
 * @import { Dataset, LoadOptions } from "./stages/load.js"
 * @import { Scores } from "./stages/score.js"
 * @import { SearchSummary, Tuning, WorkOptions } from "./stages/search.js"
 * @import { Parts } from "./stages/split.js"
 */

/**
 * @typedef {{ label: string, stage: "search" | "nested" | "permutations", done: number, total: number }} Progress
 * @typedef {LoadOptions & Omit<WorkOptions, "onProgress"> & { onProgress?: (progress: Progress) => void }} RunOptions
 *
 * @typedef {object} Outcome
 * @property {Task} task
 * @property {{ title: string, rows: number, features: string[], target: string, classes: Label[] | null,
 *   positiveClass: Label | null }} data
 * @property {{ train: number, validation: number, test: number }} split Row counts, as the final model used them.
 * @property {Scores} scores
 * @property {ReturnType<typeof scoreBaseline>} baseline
 * @property {(SearchSummary & { nested: Nested | null, permutations: Shuffled | null }) | null} search
 * @property {ReturnType<typeof describeFit>} fit
 * @property {Warning[]} warnings
 *
 * @typedef {object} Verdict
 * @property {1} kernelscope
 * @property {string} label
 * @property {ExperimentResult[]} variants
 * @property {Check[]} checks One for each entry of `expect`.
 * @property {boolean} passed Whether they all hold, those of the variants too.
 * @property {Pipeline} model The fitted model. Like `saveModel`, it is left out of the result's JSON.
 * @property {() => object} saveModel The model with its column handling, as `kernelscope predict` reads it.
 *
 * @typedef {Outcome & Verdict} ExperimentResult
 */

/**
 * @param {string} expected
 * @param {(value: unknown) => boolean} accepts
 */
const optional = (expected, accepts) =>
  other({
    default: undefined,
    help: "",
    expected,
    accepts: (value) => value === undefined || accepts(value),
  });

const optionSchema = {
  baseDir: optional(
    "a folder's path or file URL",
    (value) => typeof value === "string" || value instanceof URL,
  ),
  readFile: optional("a function", (value) => typeof value === "function"),
  ...runSchema,
};

/**
 * The search and its honesty checks.
 * @param {Tuning & { label: string }} experiment
 * @param {Dataset} dataset
 * @param {Parts} parts
 * @param {RunOptions} options
 */
async function tune(experiment, dataset, parts, { signal, workers, onProgress }) {
  /** @type {Warning[]} */
  const warnings = [];
  /** @param {Progress["stage"]} stage @returns {WorkOptions} */
  const during = (stage) => ({
    signal,
    workers,
    onProgress: ({ done, total }) => onProgress?.({ label: experiment.label, stage, done, total }),
  });
  /** @template T @param {T & { warnings: Warning[] }} outcome */
  const kept = ({ warnings: raised, ...rest }) => {
    warnings.push(...raised);
    return rest;
  };
  const found = kept(await searchModel(experiment, dataset, parts, during("search")));
  const nested =
    experiment.search.nested && kept(await nestedScore(experiment, dataset, parts, during("nested")));
  const permutations =
    experiment.search.permutations > 0
      ? kept(await shuffledScores(experiment, dataset, parts, found.bestScore, during("permutations")))
      : null;
  return { search: { ...found, nested, permutations }, warnings };
}

/**
 * @param {Single} experiment
 * @param {Dataset} dataset
 * @param {RunOptions} options
 */
async function runSingle(experiment, dataset, options) {
  options.signal?.throwIfAborted();
  const split = splitData(dataset, experiment);
  const { search } = experiment;
  const tuned = search && (await tune({ ...experiment, search }, dataset, split, options));
  options.signal?.throwIfAborted();
  const parts = tuned ? withoutValidation(split) : split;
  const model = fitModel(withParams(experiment.steps, tuned?.search.bestParams ?? {}), dataset, parts);
  const scored = scoreModel(model, dataset, parts);

  const { warnings, warn } = collectWarnings();
  for (const source of [dataset, tuned, model, scored]) {
    for (const { code, message } of source?.warnings ?? []) warn(code, message);
  }
  const { title, X, encoding, classes, positiveClass } = dataset;
  /** @type {Outcome} */
  const outcome = {
    task: dataset.task,
    data: {
      title,
      rows: X.rows,
      features: encoding.features.map(({ name }) => name),
      target: encoding.target,
      classes,
      positiveClass,
    },
    split: {
      train: parts.train.X.rows,
      validation: parts.validation?.X.rows ?? 0,
      test: parts.test?.X.rows ?? 0,
    },
    scores: scored.scores,
    baseline: scoreBaseline(dataset, parts),
    search: tuned?.search ?? null,
    fit: describeFit(model),
    warnings,
  };
  return { outcome, model, saveModel: () => savedModel(model, dataset, parts) };
}

/**
 * @param {Single} experiment
 * @param {Awaited<ReturnType<typeof runSingle>>} run
 * @param {ExperimentResult[]} variants
 */
function judge({ label, expect }, { outcome, model, saveModel }, variants) {
  const result = { kernelscope: EXPERIMENT_FORMAT, label, ...outcome, variants };
  const checks = runChecks(expect, result);
  const passed = [...checks, ...variants].every((part) => part.passed);
  return /** @type {ExperimentResult} */ (
    Object.defineProperties(
      { ...result, checks, passed },
      { model: { value: model }, saveModel: { value: saveModel } },
    )
  );
}

/**
 * Loads, splits, searches or cross-validates, refits and scores. A failed `expect` is no error: see `passed`.
 * @param {unknown} experiment In the format of docs/experiments.md.
 * @param {RunOptions} [options]
 * @returns {Promise<ExperimentResult>}
 */
export async function runExperiment(experiment, options = {}) {
  resolveOptions("runExperiment", optionSchema, options);
  const base = normalizeExperiment(experiment, { keepKeys: true });
  const variants = expandVariants(base);
  checkPaths(base.expect, "expect");
  for (const [index, { expect }] of variants.entries()) checkPaths(expect, `variants[${index}].expect`);

  const dataset = await loadData(base.data, options);
  const run = await runSingle(base, dataset, options);
  const results = [];
  for (const [index, variant] of variants.entries()) {
    const isBase = /** @type {const} */ (["data", "split", "steps", "search"]).every(
      (key) => variant[key] === base[key],
    );
    try {
      const own = variant.data === base.data ? dataset : await loadData(variant.data, options);
      results.push(judge(variant, isBase ? run : await runSingle(variant, own, options), []));
    } catch (cause) {
      if (!(cause instanceof KernelscopeError)) throw cause;
      throw new KernelscopeError(
        cause.code,
        `variants[${index}] (${show(variant.label)}): ${cause.message}`,
        { cause },
      );
    }
  }
  return judge(base, run, results);
}
