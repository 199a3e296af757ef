// Is one model really better than another? Both are scored on the same repeated folds of the development rows.
import { toError } from "../../core/errors.js";
import { crossValScoreAsync } from "../../selection/cross-val-score.js";
import { correctedTTest } from "../../selection/paired-test.js";
import { stageModel } from "./fit.js";
import { foldDoubts, foldsOf, sizeOf } from "./folds.js";
import { scoringFor } from "./search.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Folds } from "../format/folds.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "./load.js"
 * @import { WorkOptions } from "./search.js"
 * @import { Development } from "./split.js"
 */

const [FOLDS, REPEATS] = [5, 10];

/**
 * Ten shuffles into five folds, unless the search's own are repeated already, or go forward in time.
 * @param {Folds | undefined} own
 * @param {Dataset} dataset
 * @param {Development} development
 * @returns {Folds}
 */
export function sharedFolds(own, { classes }, development) {
  if (own && /^(Repeated|TimeSeries)/.test(own.type)) return own;
  const { rows, groups } = sizeOf(development);
  return {
    type: classes ? "RepeatedStratifiedKFold" : "RepeatedKFold",
    nSplits: Math.max(2, Math.min(FOLDS, groups ?? rows)),
    nRepeats: REPEATS,
    randomState: own?.randomState ?? 0,
  };
}

/**
 * @param {{ models: Step[][], scoring: string, cv?: Folds }} pair The steps of A and of B, and the search's folds.
 * @param {Dataset} dataset
 * @param {Development} development
 * @param {WorkOptions} [options]
 */
export async function comparePair(
  { models, scoring, cv: own },
  dataset,
  development,
  { onProgress, ...work } = {},
) {
  const cv = sharedFolds(own, dataset, development);
  const folds = foldsOf(cv, development);
  const { X, y, groups, weights: sampleWeight } = development;
  const options = { cv: [...folds], scoring: scoringFor(scoring, dataset), groups, sampleWeight };
  /** @type {Warning[]} */
  const warnings = [...folds.warnings, ...foldDoubts({ cv, nested: null }, development)];
  /** @type {number[][]} */
  const scores = [];
  for (const [turn, steps] of models.entries()) {
    const { model, prepare, warnings: leaks } = stageModel(steps, dataset);
    const found = await crossValScoreAsync(model, prepare(X), y, options, {
      ...work,
      onProgress: ({ done, total }) =>
        onProgress?.({ done: turn * total + done, total: models.length * total }),
    });
    // Dropping the folds that fail would favour the model that fails on the hard ones.
    const failure = found.warnings.find(({ values }) => Object(values?.fits).failed);
    if (failure) throw toError(failure);
    warnings.push(...leaks, ...found.warnings);
    scores.push([...found]);
  }
  /** @param {"train" | "test"} part */
  const rowsIn = (part) => folds.reduce((sum, fold) => sum + fold[part].length, 0);
  const test = correctedTTest(scores[0], scores[1], { trainSize: rowsIn("train"), testSize: rowsIn("test") });
  return { ...test, scores, scoring, cv, warnings };
}
