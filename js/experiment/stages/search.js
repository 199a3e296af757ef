import { collectWarnings } from "../../core/errors.js";
import { withPossibleRemedies } from "../../estimators/compose/advice.js";
import { winnerDoubts, withoutWinnerDoubts } from "../../selection/doubts.js";
import { expandGrid } from "../format/grid.js";
import { searcherOf } from "../format/methods.js";
import { checkFitCount } from "../format/search.js";
import { pipelineKey, resolveKey } from "../format/steps.js";
import { gridDoubts } from "./doubts.js";
import { stageModel } from "./fit.js";
import { foldDoubts, sizeOf, splitterOf } from "./folds.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { SearchResult } from "../../selection/ranking.js"
 * @import { SearchProgress } from "../../selection/search.js"
 * @import { Search } from "../format/search.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "./load.js"
 * @import { Development, Parts } from "./split.js"
 */

/**
 * @typedef {object} Candidate
 * @property {Record<string, unknown>} params Keyed as in the experiment's grid.
 * @property {number[]} foldScores
 * @property {number} meanScore
 * @property {number} stdScore
 * @property {number} rank
 * @property {Warning | null} error The first failure.
 * @property {Warning[]} warnings
 * @property {Warning | null} doubt The one among them that says a fit diverged, did not converge or was singular.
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
 * The grid under the names of a pipeline that ends like `steps`, but has gained column handling or lost the steps
 * that leak.
 * @param {Tuning} experiment
 * @param {string[]} names Of that pipeline's steps.
 */
export function gridFor({ steps, search }, names) {
  const entries = Object.entries(expandGrid(search.grid, steps)).map(([key, values]) => {
    const { index, name } = resolveKey(steps, key);
    return /** @type {const} */ ([pipelineKey(steps, names, index, name), values]);
  });
  return Object.fromEntries(entries);
}

/**
 * A search that can be run on the development rows, or on a sample of them.
 * @param {Tuning} experiment
 * @param {Dataset} dataset
 * @param {Development} development
 */
export function prepareSearch(experiment, dataset, development) {
  const { cv, scoring, grid: written } = experiment.search;
  checkFitCount(experiment.search, experiment.steps, { size: sizeOf(development) });
  const { whole, model, prepare, warnings } = stageModel(experiment.steps, dataset);
  const grid = /** @type {any} */ (gridFor(experiment, Object.keys(model.namedSteps)));
  const [keys, writtenKeys] = [Object.keys(grid), Object.keys(written)];
  /** @param {Record<string, unknown>} params */
  const asWritten = (params) => Object.fromEntries(keys.map((key, at) => [writtenKeys[at], params[key]]));
  /**
   * @param {{ refit: boolean }} options
   * @returns {import("../../selection/index.js").GridSearchCV}
   */
  const create = ({ refit }) => {
    const { Class, options } = searcherOf(experiment.search);
    return new Class(model, grid, {
      ...options,
      cv: splitterOf(cv, development),
      scoring: scoringFor(scoring, dataset),
      refit,
    });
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
 * @param {WorkOptions} [options]
 * @returns {Promise<SearchSummary & { warnings: Warning[] }>}
 */
export async function searchModel(experiment, dataset, { development }, { onProgress, ...options } = {}) {
  const {
    create,
    prepare,
    asWritten,
    advise,
    warnings: leaks,
  } = prepareSearch(experiment, dataset, development);
  /** @param {SearchResult} result @returns {Candidate} */
  const plain = (result) => ({
    ...result,
    params: asWritten(result.params),
    foldScores: [...result.foldScores],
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
  await search.fitAsync(prepare(development.X), development.y, {
    ...options,
    groups: development.groups,
    sampleWeight: development.weights,
    onProgress: report,
  });
  const results = search.results.map(plain);
  const { params, meanScore, stdScore, foldScores } = results[search.bestIndex];
  const { warnings, pass } = collectWarnings();
  pass([...leaks, ...gridDoubts(experiment), ...winnerDoubts(results, search.bestIndex)]);
  pass(foldDoubts(experiment.search, development));
  pass(withoutWinnerDoubts(search.warnings).map(advise));
  return {
    scoring: experiment.search.scoring,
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
}
