// Two answers to "how much of the search's best score is luck?". Both repeat the whole search.
import { counted, KernelscopeError, within } from "../../core/errors.js";
import { RandomState } from "../../core/random-state.js";
import { withoutWinnerDoubts } from "../../selection/doubts.js";
import { summarise, TIE } from "../../selection/score-table.js";
import { foldsOf } from "./folds.js";
import { prepareSearch } from "./search.js";
import { shufflerOf } from "./shuffle.js";
import { take } from "./split.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Dataset } from "./load.js"
 * @import { Tuning, WorkOptions } from "./search.js"
 * @import { Parts } from "./split.js"
 *
 * @typedef {object} Nested
 * @property {number[]} foldScores Of each outer fold's winner, on rows that its search never saw.
 * @property {number} meanScore
 * @property {number} stdScore
 * @property {(Record<string, unknown> | null)[]} bestParams Each outer fold's winner; null if its search failed.
 *
 * @typedef {object} Shuffled
 * @property {number[]} scores The search's best score on each shuffle of the labels.
 * @property {number} meanScore
 * @property {number} stdScore
 * @property {number} pValue The share of the shuffles, the true labels among them, that score at least as well.
 */

const TITLES = { nested: "Nested cross-validation", permutations: "Shuffled labels" };

/**
 * Runs several searches as one job. One that fails scores NaN, and the rest go on.
 * @param {keyof typeof TITLES} check
 * @param {number} count
 * @param {WorkOptions} options
 * @param {(round: number, options: WorkOptions) => Promise<{ score: number, warnings: Warning[] }>} search
 */
async function repeatSearch(check, count, { onProgress, ...options }, search) {
  const scores = new Float64Array(count);
  /** @type {Map<string, { doubt: Warning, rounds: Set<number> }>} */
  const kinds = new Map();
  for (let round = 0; round < count; round++) {
    /** @type {WorkOptions["onProgress"]} */
    const report = ({ done, total }) => onProgress?.({ done: round * total + done, total: count * total });
    const { score, warnings } = await search(round, { ...options, onProgress: report }).catch((error) => {
      if (!(error instanceof KernelscopeError) || options.signal?.aborted) throw error;
      return { score: NaN, warnings: [error] };
    });
    scores[round] = score;
    for (const doubt of withoutWinnerDoubts(warnings)) {
      // The cause of a NaN matters more than an earlier doubt of the same kind.
      const known = kinds.get(doubt.code) ?? { doubt, rounds: new Set() };
      kinds.set(doubt.code, {
        doubt: Number.isNaN(score) ? doubt : known.doubt,
        rounds: known.rounds.add(round),
      });
    }
  }
  const warnings = Array.from(kinds.values(), ({ doubt, rounds: { size } }) =>
    within(`${TITLES[check]}, in ${size} of ${counted(count, "search", "searches")}: `, doubt, {
      searches: { check, count: size, of: count },
    }),
  );
  return { scores: [...scores], ...summarise(scores), warnings };
}

/**
 * Nested cross-validation on all but the test rows. It scores the search as a whole, so no choice flatters it.
 * @param {Tuning} experiment Its search has `nested`.
 * @param {Dataset} dataset
 * @param {Pick<Parts, "development">} parts
 * @param {WorkOptions} [options]
 * @returns {Promise<Nested & { warnings: Warning[] }>}
 */
export async function nestedScore(experiment, dataset, { development }, options = {}) {
  const { create, prepare, asWritten, advise } = prepareSearch(experiment, dataset, development);
  const sample = { ...development, X: prepare(development.X) };
  const folds = foldsOf(experiment.search.nested ?? experiment.search.cv, sample);
  /** @type {Nested["bestParams"]} */
  const bestParams = Array.from(folds, () => null);
  const { scores, warnings, ...summary } = await repeatSearch(
    "nested",
    folds.length,
    options,
    async (fold, work) => {
      const [train, test] = [take(sample, folds[fold].train), take(sample, folds[fold].test)];
      const search = create({ refit: true });
      await search.fitAsync(train.X, train.y, {
        .../** @type {object} */ (work),
        groups: train.groups,
        sampleWeight: train.weights,
      });
      bestParams[fold] = asWritten(search.bestParams);
      const score = search.score(test.X, test.y, { sampleWeight: test.weights });
      return { score, warnings: search.warnings.map(advise) };
    },
  );
  return { foldScores: scores, ...summary, bestParams, warnings: [...folds.warnings, ...warnings] };
}

/**
 * What the same search reaches when there is nothing to learn. With no grid this is `permutationTestScore`.
 * @param {Tuning} experiment Its search has `permutations`.
 * @param {Dataset} dataset
 * @param {Pick<Parts, "development">} parts
 * @param {number} bestScore On the true labels.
 * @param {WorkOptions} [options]
 * @returns {Promise<Shuffled & { warnings: Warning[] }>}
 */
export async function shuffledScores(experiment, dataset, { development }, bestScore, options = {}) {
  const { create, prepare, advise } = prepareSearch(experiment, dataset, development);
  const { permutations, randomState } = experiment.search;
  const X = prepare(development.X);
  const shuffled = shufflerOf(development, new RandomState(randomState));
  const outcome = await repeatSearch("permutations", permutations, options, async (_, work) => {
    const search = create({ refit: false });
    await search.fitAsync(X, shuffled(), {
      .../** @type {object} */ (work),
      groups: development.groups,
      sampleWeight: development.weights,
    });
    return { score: search.bestScore, warnings: search.warnings.map(advise) };
  });
  // A shuffle without a score counts as just as good, which can only raise p.
  const asGood = outcome.scores.filter((score) => !(score < bestScore - TIE)).length;
  return { ...outcome, pValue: (asGood + 1) / (permutations + 1) };
}
