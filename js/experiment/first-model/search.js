// A short cross-validated search for a table's first model. docs/experiments.md describes the method.
import { KernelscopeError } from "../../core/errors.js";
import { TIE } from "../../selection/score-table.js";
import { normalizeSearch } from "../format/search.js";
import { normalizeSteps } from "../format/steps.js";
import { searchModel } from "../stages/search.js";
import { coarseKernels, fineKernels, rounded } from "./candidates.js";
import { planSearch } from "./plan.js";
import { describeSearch } from "./sentence.js";

/**
 * @import { Search } from "../format/search.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "../stages/load.js"
 * @import { WorkOptions } from "../stages/search.js"
 * @import { Parts } from "../stages/split.js"
 * @import { Family } from "./candidates.js"
 * @import { Plan } from "./plan.js"
 *
 * @typedef {{ family: Family, kernel: { kernel?: string, gamma?: number }, treatment: object }} Trial
 * @typedef {{ trial: Trial, steps: Step[], score: number }} Scored With one value of the penalty.
 */

/**
 * @param {Trial} trial
 * @param {object} settings Of the model.
 * @param {number} [trialRows]
 * @returns {Step[]}
 */
function stepsOf({ family, kernel, treatment }, settings, trialRows) {
  const steps = [{ type: "StandardScaler" }, ...family.steps(kernel, trialRows)];
  return steps.with(-1, { ...steps[steps.length - 1], ...settings, ...treatment });
}

/**
 * Weights in the thousands act like a C a thousand times as large, or an alpha as small. The values move to undo that,
 * by the power of ten that is nearest to the mean weight.
 * @param {Family["penalty"]} penalty
 * @param {Float64Array} [weights]
 */
function forWeights(penalty, weights) {
  if (!weights) return penalty;
  const [[name, values]] = Object.entries(penalty);
  const mean = weights.reduce((sum, weight) => sum + weight) / weights.length;
  const unit = Number((Math.sqrt(10) * mean).toExponential().replace(/^.*e/, "1e"));
  return { [name]: values.map((value) => rounded(name === "C" ? value / unit : value * unit)) };
}

/**
 * A fit that failed or is in doubt, on any fold, makes the score NaN.
 * @param {Trial} trial
 * @param {Plan} plan
 * @param {Dataset} dataset
 * @param {WorkOptions} work
 * @returns {Promise<Scored[]>}
 */
async function crossValidate(trial, { sample, scoring, splitter, folds, repeats }, dataset, work) {
  const penalty = forWeights(trial.family.penalty, sample.weights);
  const [[name, values]] = Object.entries(penalty);
  const scores = values.map(() => 0);
  for (let randomState = 0; randomState < repeats; randomState++) {
    const steps = normalizeSteps(stepsOf(trial, {}, sample.X.rows));
    const cv = { type: splitter, nSplits: folds, shuffle: true, randomState };
    const search = /** @type {Search} */ (normalizeSearch({ grid: penalty, cv, scoring }, { steps }));
    const found = await searchModel({ steps, search }, dataset, { development: sample }, work).catch(
      (error) => {
        if (!(error instanceof KernelscopeError)) throw error;
      },
    );
    if (!found) return [];
    for (const [at, { doubt, meanScore }] of found.results.entries()) {
      scores[at] += doubt ? Number.NaN : meanScore / repeats;
    }
  }
  return values.map((value, at) => ({ trial, steps: stepsOf(trial, { [name]: value }), score: scores[at] }));
}

/**
 * A tie goes to the earliest trial, which is the simplest, and there to the middle penalty: the ends of a plateau lie
 * next to worse fits.
 * @param {Scored[]} scored
 */
function bestOf(scored) {
  const sound = scored.filter(({ score }) => Number.isFinite(score));
  const top = Math.max(...sound.map(({ score }) => score));
  const tied = sound.filter(({ score }) => score >= top - TIE * Math.abs(top));
  const plateau = tied.filter(({ trial }) => trial === tied[0].trial);
  return plateau.at(plateau.length >> 1);
}

/**
 * @param {Dataset} dataset
 * @param {Pick<Parts, "train">} parts
 * @param {WorkOptions} [options]
 * @returns {Promise<{ steps: Step[] | null, sentence: string, hasRareClass?: boolean }>} Without steps if no model could be scored.
 */
export async function searchFirstModel(dataset, { train }, { onProgress, ...work } = {}) {
  const plan = planSearch(dataset, train);
  if (!plan)
    return {
      steps: null,
      sentence: "There are too few training rows to compare models, so this one is not tuned.",
    };
  const { shape, treatments, linear, kernel: family, trials: total } = plan;
  let done = 0;
  /** @param {Trial[]} trials */
  const score = async (trials) => {
    const scored = [];
    for (const trial of trials) {
      scored.push(...(await crossValidate(trial, plan, dataset, work)));
      onProgress?.({ done: ++done, total });
    }
    return scored;
  };

  const scored = await score(treatments.map((treatment) => ({ family: linear, kernel: {}, treatment })));
  if (family) {
    const coarse = await score(
      treatments.flatMap((treatment) =>
        coarseKernels(shape).map((kernel) => ({ family, kernel, treatment })),
      ),
    );
    const { kernel: { gamma = 1 / shape.width } = {}, treatment = treatments[0] } =
      bestOf(coarse)?.trial ?? {};
    const fine = await score(fineKernels(shape, gamma).map((kernel) => ({ family, kernel, treatment })));
    scored.push(...coarse, ...fine);
  }
  const best = bestOf(scored);
  if (!best)
    return {
      steps: null,
      sentence: "No model could be scored by cross-validation, so this one is not tuned.",
    };
  return {
    steps: best.steps,
    sentence: describeSearch(plan, scored.length, best.steps),
    hasRareClass: plan.hasRareClass,
  };
}
