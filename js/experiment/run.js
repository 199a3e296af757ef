import { collectWarnings, KernelscopeError, show, toError } from "../core/errors.js";
import { other, resolveOptions } from "../core/schema.js";
import { runSchema } from "../parallel/run.js";
import { checkPaths, runChecks } from "./checks.js";
import { diagnose } from "./diagnoses/index.js";
import { about } from "./format/check.js";
import { EXPERIMENT_FORMAT, expandVariants, normalizeExperiment } from "./format/index.js";
import { goalOf, taskOf, withParams } from "./format/steps.js";
import { suitedTo } from "./remedies.js";
import { savedModel } from "./saved-model.js";
import { fitModelAsync, scoreModelAsync } from "./stages/background.js";
import { setupDoubts } from "./stages/doubts.js";
import { describeFit } from "./stages/fit.js";
import { nestedScore, shuffledScores } from "./stages/honesty.js";
import { loadData } from "./stages/load.js";
import { noBaseline, scoreBaseline } from "./stages/score.js";
import { searchModel } from "./stages/search.js";
import { splitData, withoutValidation } from "./stages/split.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Label } from "../core/labels.js"
 * @import { Pipeline } from "../estimators/index.js"
 * @import { Check } from "./checks.js"
 * @import { Single } from "./format/index.js"
 * @import { Goal } from "./format/steps.js"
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
 * @property {Goal} task
 * @property {{ title: string, rows: number, features: string[], target: string, weight?: string, classes: Label[] | null,
 *   positiveClass: Label | null }} data
 * @property {{ train: number, validation: number, test: number }} split Row counts, as the final model used them.
 * @property {Scores} scores
 * @property {ReturnType<typeof scoreBaseline>} baseline
 * @property {(SearchSummary & { nested: Nested | null, permutations: Shuffled | null }) | null} search
 * @property {ReturnType<typeof describeFit>} fit
 * @property {Warning[]} warnings
 * @property {Warning[]} advice What is likeliest to be wrong with the model.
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

/** The sections that a result depends on. */
const INPUTS = /** @type {const} */ (["data", "split", "steps", "search"]);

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
  /**
   * @template T
   * @param {Progress["stage"]} stage
   * @param {(options: WorkOptions) => Promise<T & { warnings: Warning[] }>} work
   */
  async function during(stage, work) {
    /** @type {WorkOptions["onProgress"]} */
    const report = ({ done, total }) => onProgress?.({ label: experiment.label, stage, done, total });
    const path = stage === "search" ? stage : `search.${stage}`;
    const outcome = await about(path, () => work({ signal, workers, onProgress: report }));
    warnings.push(...outcome.warnings);
    // Not a copy, which would lose the times of a search.
    Reflect.deleteProperty(outcome, "warnings");
    return /** @type {T} */ (outcome);
  }
  const found = await during("search", (work) => searchModel(experiment, dataset, parts, work));
  const nested =
    experiment.search.nested &&
    (await during("nested", (work) => nestedScore(experiment, dataset, parts, work)));
  const permutations =
    experiment.search.permutations > 0
      ? await during("permutations", (work) =>
          shuffledScores(experiment, dataset, parts, found.bestScore, work),
        )
      : null;
  return { search: Object.assign(found, { nested, permutations }), warnings };
}

/**
 * @param {Single} experiment
 * @param {Dataset} dataset
 * @param {RunOptions} options
 */
async function runStages(experiment, dataset, options) {
  options.signal?.throwIfAborted();
  const split = await about("split", () => splitData(dataset, experiment));
  const { search } = experiment;
  const tuned = search && (await tune({ ...experiment, search }, dataset, split, options));
  options.signal?.throwIfAborted();
  const parts = tuned ? withoutValidation(split) : split;
  const steps = withParams(experiment.steps, tuned?.search.bestParams ?? {});
  const model = await about("steps", () => fitModelAsync(steps, dataset, parts, options));
  const scored = await about("steps", () => scoreModelAsync(model, dataset, parts, options));

  const { warnings, pass } = collectWarnings();
  for (const source of [dataset, { warnings: setupDoubts(experiment, dataset) }, tuned, model, scored]) {
    pass((source?.warnings ?? []).map((doubt) => suitedTo(doubt, experiment)));
  }
  const { title, X, encoding, classes, positiveClass } = dataset;
  /** @type {Outcome} */
  const outcome = {
    task: goalOf(steps),
    data: {
      title,
      rows: X.rows,
      features: encoding.features.map(({ name }) => name),
      target: encoding.target,
      ...(encoding.roles?.weight !== undefined && { weight: encoding.roles.weight }),
      classes,
      positiveClass,
    },
    split: {
      train: parts.train.X.rows,
      validation: parts.validation?.X.rows ?? 0,
      test: parts.test?.X.rows ?? 0,
    },
    scores: scored.scores,
    baseline: taskOf(steps) ? scoreBaseline(dataset, parts) : noBaseline(),
    search: tuned?.search ?? null,
    fit: describeFit(model),
    warnings,
    advice: diagnose({
      experiment: { ...experiment, steps },
      dataset,
      parts,
      model,
      answers: scored.answers,
      searchScore: tuned?.search.bestScore,
    }),
  };
  return { outcome, model, saveModel: () => savedModel(model, dataset, parts) };
}

/** @type {typeof runStages} */
const runSingle = (experiment, dataset, options) =>
  runStages(experiment, dataset, options).catch((error) => {
    const suited = error instanceof KernelscopeError ? suitedTo(error, experiment) : error;
    throw suited === error ? error : toError(suited, error.cause);
  });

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

  /** @param {Single} single */
  const load = ({ data }) =>
    about(data.file && !data.validation && !data.test ? `data.file ${show(data.file)}` : "data", () =>
      loadData(data, options),
    );
  const dataset = await load(base);
  const run = await runSingle(base, dataset, options);
  const results = [];
  for (const [index, variant] of variants.entries()) {
    const own = await about(`variants[${index}] (${show(variant.label)})`, async () =>
      INPUTS.every((key) => variant[key] === base[key])
        ? run
        : runSingle(variant, variant.data === base.data ? dataset : await load(variant), options),
    );
    results.push(judge(variant, own, []));
  }
  return judge(base, run, results);
}
