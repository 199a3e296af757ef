import { collectWarnings } from "../../core/errors.js";
import { withPossibleRemedies } from "../../estimators/compose/advice.js";
import { isNoStep } from "../../estimators/compose/replace-steps.js";
import { winnerDoubts, withoutWinnerDoubts } from "../../selection/doubts.js";
import { gridsOf } from "../../selection/grids.js";
import { mapMetrics } from "../../selection/ranking.js";
import { valuesOf } from "../format/grid.js";
import { searcherOf, withoutMethod } from "../format/methods.js";
import { checkFitCount } from "../format/search.js";
import { resolveGrid } from "../format/searched.js";
import { pipelineKey } from "../format/steps.js";
import { scoresOnlyBaseline } from "./chance.js";
import { gridDoubts } from "./doubts.js";
import { buildStep, stageModel } from "./fit.js";
import { foldDoubts, sizeOf, splitterOf } from "./folds.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Scores, SearchResult } from "../../selection/ranking.js"
 * @import { Times } from "../../selection/rounds.js"
 * @import { Searched } from "../format/searched.js"
 * @import { SearchProgress } from "../../selection/search.js"
 * @import { Search } from "../format/search.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "./load.js"
 * @import { Development, Parts } from "./split.js"
 */

/**
 * @typedef {Omit<Scores, "foldScores" | "trainScores"> & { foldScores: number[], trainScores?: number[] }} PlainScores
 * @typedef {Omit<SearchResult, keyof Scores | "metrics"> & PlainScores & { metrics?: Record<string, PlainScores> }} Candidate
 *   Its `params` are keyed as in the experiment's grid.
 *
 * @typedef {object} SearchSummary
 * @property {string} scoring
 * @property {Record<string, unknown>} bestParams
 * @property {number} bestScore
 * @property {number} stdScore Of the best candidate.
 * @property {number[]} foldScores Of the best candidate.
 * @property {number} bestIndex
 * @property {number | null} bestSoundIndex Of the best candidate without a doubt.
 * @property {number[]} tied
 * @property {Candidate[]} results
 * @property {Times[]} [times] They differ from run to run, so they are left out of its JSON.
 * @property {number} [_repeats] How many times over the folds test the rows. It is not in the JSON either.
 *
 * @typedef {object} WorkOptions
 * @property {AbortSignal | null} [signal]
 * @property {number | null} [workers] 0 keeps the work on this thread.
 * @property {(progress: { done: number, total: number, results?: (Candidate | null)[] }) => void} [onProgress]
 *   `results` has null for a candidate with folds still to come.
 *
 * @typedef {{ steps: Step[], search: Search }} Tuning
 */

/**
 * An experiment's `scoring` as the library takes it.
 * @param {string} name
 * @param {Dataset} dataset
 */
export const scoringFor = (name, { classes, positiveClass }) =>
  classes?.length === 2 && positiveClass !== null ? { name, posLabel: positiveClass } : name;

/**
 * A grid's key in a pipeline that ends like `steps`, but has gained column handling or lost the steps that leak.
 * @param {Step[]} steps
 * @param {string[]} names Of that pipeline's steps.
 * @param {Pick<Searched, "index" | "name" | "owners">} searched
 */
export const libraryKey = (steps, names, { index, name, owners }) =>
  name
    ? pipelineKey(steps.with(index, owners[0]), names, index, name)
    : String(names.at(index - steps.length));

/**
 * The grids as the library takes them, and the ways between its settings and the experiment's.
 * @param {Tuning} experiment
 * @param {string[]} names Of the pipeline's steps.
 * @param {Dataset} dataset
 */
function libraryGrids({ steps, search }, names, dataset) {
  /** @type {Map<unknown, unknown>} Each estimator of a grid, and the step that it was built from. */
  const origins = new Map();
  /** @type {Map<string, string>} */
  const writtenKeys = new Map();
  /** @param {any} step */
  function build(step) {
    const model = isNoStep(step) ? step : buildStep(step, dataset);
    origins.set(model, step);
    return model;
  }
  /** @param {Searched} searched */
  function entryOf(searched) {
    const { key, name, entry, param } = searched;
    const own = libraryKey(steps, names, searched);
    // Where two grids spell a key differently, only its full form is sure to suit both.
    writtenKeys.set(own, (writtenKeys.get(own) ?? key) === key ? key : searched.fullKey);
    const values = valuesOf(entry, param);
    return [own, name ? (values ?? entry) : values?.map(build)];
  }
  const grids = gridsOf(search.grid).map((grid) => Object.fromEntries(resolveGrid(steps, grid).map(entryOf)));
  /** @param {Record<string, unknown>} params @returns {Record<string, unknown>} */
  const asWritten = (params) =>
    Object.fromEntries(
      Object.entries(params).map(([key, value]) => [writtenKeys.get(key), origins.get(value) ?? value]),
    );
  return { grid: grids.length > 1 ? grids : grids[0], asWritten };
}

/**
 * The library's options for what is scored, and for how the winner is picked.
 * @param {Search} search
 * @param {(name: string) => unknown} scoringOf
 */
export function choiceOptions({ scoring, alsoScoring, refit, returnTrainScore }, scoringOf) {
  return {
    scoring: alsoScoring
      ? Object.fromEntries([scoring, ...alsoScoring].map((name) => [name, scoringOf(name)]))
      : scoringOf(scoring),
    refit: refit ?? (alsoScoring ? scoring : true),
    returnTrainScore: Boolean(returnTrainScore),
  };
}

/**
 * @template {Scores} S
 * @param {S} scores
 */
const plainScores = ({ trainScores, ...scores }) => ({
  ...scores,
  foldScores: [...scores.foldScores],
  ...(trainScores && { trainScores: [...trainScores] }),
});

/**
 * A search that can be run on the development rows, or on a sample of them.
 * @param {Tuning} experiment
 * @param {Dataset} dataset
 * @param {Development} development
 */
export function prepareSearch(experiment, dataset, development) {
  const { search } = experiment;
  checkFitCount(search, experiment.steps, { size: sizeOf(development) });
  const { whole, model, prepare, warnings } = stageModel(experiment.steps, dataset);
  const { grid, asWritten } = libraryGrids(experiment, Object.keys(model.namedSteps), dataset);
  /**
   * @param {{ refit: boolean }} options
   * @returns {import("../../selection/index.js").GridSearchCV}
   */
  const create = ({ refit }) => {
    const { Class, options } = searcherOf(search);
    const made = new Class(model, grid, {
      ...options,
      ...choiceOptions(search, (name) => scoringFor(name, dataset)),
      cv: splitterOf(search.cv, development),
    });
    return refit ? made : made._withoutRefit();
  };
  /** The search does not see the steps that leak, one of which may scale. @param {Warning} report */
  const advise = (report) => (whole === model ? report : withPossibleRemedies(report, whole));
  return { create, prepare, asWritten, advise, warnings };
}

/**
 * Searches, or cross-validates, on all but the test rows. It does not refit.
 * @param {Tuning} experiment
 * @param {Dataset} dataset
 * @param {Pick<Parts, "development">} parts
 * @param {WorkOptions & { isCold?: boolean }} [options] `isCold` fits each candidate on its own.
 * @returns {Promise<SearchSummary & { warnings: Warning[] }>}
 */
export async function searchModel(
  experiment,
  dataset,
  { development },
  { onProgress, isCold, ...options } = {},
) {
  const {
    create,
    prepare,
    asWritten,
    advise,
    warnings: leaks,
  } = prepareSearch(experiment, dataset, development);
  /** @param {SearchResult} result @returns {Candidate} */
  const plain = ({ metrics, ...result }) => ({
    ...plainScores(result),
    ...mapMetrics(metrics, plainScores),
    params: asWritten(result.params),
    error: result.error && advise(result.error),
    warnings: result.warnings.map(advise),
    doubt: result.doubt && advise(result.doubt),
  });
  /** @param {SearchProgress} progress */
  const report = ({ done, total, results }) =>
    onProgress?.({
      done,
      total,
      // On demand: a copy of every candidate after every fit would take quadratic time.
      get results() {
        return results.map((result) => result && plain(result));
      },
    });
  const search = create({ refit: false });
  if (isCold) search._withoutPaths();
  await search.fitAsync(prepare(development.X), development.y, {
    ...options,
    groups: development.groups,
    sampleWeight: development.weights,
    onProgress: report,
  });
  const [{ scoring }, repeats] = [experiment.search, search._repeats];
  const results = search.results.map(plain);
  const { params, meanScore, stdScore, foldScores } = results[search.bestIndex];
  const { warnings, pass } = collectWarnings();
  /** @param {Candidate} candidate */
  const isAtBaseline = (candidate) =>
    scoresOnlyBaseline(candidate, { scoring, repeats }, dataset, development);
  pass([...leaks, ...gridDoubts(experiment), ...winnerDoubts(results, search.bestIndex, isAtBaseline)]);
  pass(foldDoubts(experiment.search, development));
  pass(withoutWinnerDoubts(search.warnings).map(advise));
  const summary = {
    scoring,
    bestParams: params,
    bestScore: meanScore,
    stdScore,
    foldScores,
    bestIndex: search.bestIndex,
    bestSoundIndex: search.bestSoundIndex,
    tied: [...search.tied],
    results,
    warnings,
  };
  return Object.defineProperties(summary, { times: { value: search.times }, _repeats: { value: repeats } });
}

/**
 * Cross-validates some of a search's settings again, each on its own, for their training scores and their times.
 * @param {Tuning} experiment
 * @param {Record<string, unknown>[]} settings
 * @param {Dataset} dataset
 * @param {Pick<Parts, "development">} parts
 * @param {WorkOptions} [options]
 */
export function examineSettings({ steps, search }, settings, dataset, parts, options) {
  const grid = settings.map((setting) =>
    Object.fromEntries(Object.entries(setting).map(([key, value]) => [key, [value]])),
  );
  const each = { ...withoutMethod(search), grid, alsoScoring: undefined, refit: undefined };
  return searchModel({ steps, search: { ...each, returnTrainScore: true } }, dataset, parts, {
    ...options,
    isCold: true,
  });
}
