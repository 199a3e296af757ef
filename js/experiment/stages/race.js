// Each way of searching, on the same ranges, folds and budget: its best score so far against the fits that it has spent.

import { gridsOf } from "../../selection/grids.js";
import { halvingSchedule } from "../../selection/halving-plan.js";
import { valuesOf } from "../format/grid.js";
import { SEARCH_METHODS, withoutMethod } from "../format/methods.js";
import { resolveGrid, rewriteGrids } from "../format/searched.js";
import { foldsOf } from "./folds.js";
import { examineSettings, prepareSearch, searchModel } from "./search.js";

/**
 * @import { Searched } from "../format/searched.js"
 * @import { Dataset } from "./load.js"
 * @import { Candidate, Tuning, WorkOptions } from "./search.js"
 * @import { Parts } from "./split.js"
 *
 * @typedef {{ fits: number, score: number, params: Record<string, unknown> }} Standing The leader after so many fits.
 */

export const RACERS = ["grid", "random", "halving", "bayes"];
const FACTOR = 3;
/** Halving starts with at most this many settings for each trial of the budget. */
const MOST_HALVED = 4;

/**
 * An entry's ends, if it stands for all the numbers between them.
 * @param {Searched} searched
 */
function rangeOf({ entry, param }) {
  if (Array.isArray(entry) || param.type !== "number") return null;
  const [[kind, [first, last]]] = Object.entries(entry);
  const ends = [Math.min(first, last), Math.max(first, last)];
  return first === last ? null : { ends, isLog: kind === "geomspace" || kind === "loguniform" };
}

/** @param {Tuning} experiment */
const distributions = ({ steps, search }) =>
  rewriteGrids(search.grid, steps, (searched) => {
    const range = rangeOf(searched);
    return [
      [searched.key, range ? { [range.isLog ? "loguniform" : "uniform"]: range.ends } : searched.entry],
    ];
  });

/**
 * The finest grid of at most so many settings. Each parameter in turn gains a value.
 * @param {Searched[]} searched
 * @param {number} most
 */
function gridWithin(searched, most) {
  const lists = searched.map((one) => (rangeOf(one) ? null : valuesOf(one.entry, one.param)));
  const counts = lists.map(() => 1);
  const size = () => counts.reduce((product, count) => product * count, 1);
  for (let before = 0; before < size(); ) {
    before = size();
    for (const [k, count] of counts.entries())
      if (count < (lists[k]?.length ?? Infinity) && (size() / count) * (count + 1) <= most) counts[k]++;
  }
  const entries = searched.map((one, k) => {
    const range = rangeOf(one);
    // A range is cut finely, so that a single value can be its middle.
    const values =
      lists[k] ??
      valuesOf(
        { [range?.isLog ? "geomspace" : "linspace"]: [...(range?.ends ?? []), Math.max(counts[k], 3)] },
        one.param,
      ) ??
      [];
    const share = (/** @type {number} */ at) => (counts[k] > 1 ? at / (counts[k] - 1) : 0.5);
    return [
      one.key,
      Array.from({ length: counts[k] }, (_, at) => values[Math.round(share(at) * (values.length - 1))]),
    ];
  });
  return Object.fromEntries(entries);
}

/**
 * The most settings that halving can start with, where a trial on a share of the rows costs that share.
 * @param {Tuning} experiment A halving search.
 * @param {Dataset} dataset
 * @param {Parts["development"]} development
 * @param {number} trials
 */
function halvingCandidates(experiment, dataset, development, trials) {
  const search = /** @type {any} */ (
    prepareSearch(experiment, dataset, development).create({ refit: false })
  );
  const folds = foldsOf(experiment.search.cv, development);
  const limits = search._limits({ problem: { model: search.estimator, y: development.y }, folds });
  const costOf = (/** @type {number} */ candidates) =>
    halvingSchedule(candidates, { ...limits, factor: FACTOR, exhausts: true }).reduce(
      (sum, { nCandidates, nResources }) => sum + (nCandidates * nResources) / limits.most,
      0,
    );
  let candidates = MOST_HALVED * trials;
  while (costOf(candidates) > trials) candidates--;
  return candidates;
}

/**
 * @param {Candidate[]} results Each on all the rows.
 * @returns {Standing[]}
 */
function bestSoFar(results) {
  /** @type {Candidate | undefined} */
  let best;
  return results.flatMap((result, at) => {
    if (result.meanScore > (best?.meanScore ?? -Infinity)) best = result;
    return best
      ? { fits: (at + 1) * result.foldScores.length, score: best.meanScore, params: best.params }
      : [];
  });
}

/**
 * The leader of each round of halving, with the fits spent by its end.
 * @param {Candidate[]} results
 * @param {number} rows
 */
function roundLeaders(results, rows) {
  let fits = 0;
  return [...new Set(results.map(({ iter }) => iter))].flatMap((iter) => {
    const round = results.filter((result) => result.iter === iter);
    fits += (round.length * round[0].foldScores.length * Number(round[0].nResources)) / rows;
    return bestSoFar(round)
      .slice(-1)
      .map(({ params }) => ({ fits, params }));
  });
}

/**
 * @param {Tuning} experiment Its search gives the ranges, the folds and the metric.
 * @param {Dataset} dataset
 * @param {Pick<Parts, "development">} parts
 * @param {{ method: string, trials: number, randomState: number }} racer The budget is that of `trials` cross-validations.
 * @param {WorkOptions} [options]
 * @returns {Promise<{ title: string, standings: Standing[] }>}
 */
export async function runRacer(
  { steps, search: given },
  dataset,
  parts,
  { method, trials, randomState },
  options,
) {
  const { title } = SEARCH_METHODS[method];
  const plain = {
    ...withoutMethod(given),
    alsoScoring: undefined,
    refit: undefined,
    returnTrainScore: undefined,
    randomState,
  };
  const drawn = { ...plain, method, nIter: trials, grid: distributions({ steps, search: plain }) };
  if (method !== "halving") {
    const grids = gridsOf(plain.grid).slice(0, trials);
    const grid = grids.map((one) => gridWithin(resolveGrid(steps, one), trials / grids.length));
    const search = method === "grid" ? { ...plain, grid } : drawn;
    return {
      title,
      standings: bestSoFar((await searchModel({ steps, search }, dataset, parts, options)).results),
    };
  }
  const halving = { ...drawn, factor: FACTOR };
  halving.nIter = halvingCandidates({ steps, search: halving }, dataset, parts.development, trials);
  const { results } = await searchModel({ steps, search: halving }, dataset, parts, options);
  const leaders = roundLeaders(results, parts.development.y.length);
  // A score on a few rows cannot be set beside the others', so each leader is scored on all, outside the budget.
  const settings = leaders.map(({ params }) => params);
  const again = await examineSettings({ steps, search: plain }, settings, dataset, parts, {
    ...options,
    onProgress: undefined,
  });
  return {
    title,
    standings: leaders.map((leader, at) => ({ ...leader, score: again.results[at].meanScore })),
  };
}
