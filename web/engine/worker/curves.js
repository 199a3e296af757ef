// Training and cross-validated scores along a parameter, or along the number of training rows.
import {
  normalizeSearch,
  rowOf,
  scorers,
  scoringFor,
  splitterOf,
  stageModel,
  summarise,
} from "../../../js/inspect/index.js";
import { shared } from "./shared.js";
import { trueSpread } from "./verdict.js";

/**
 * @import { Curve, Matrix } from "../../../js/inspect/index.js"
 * @import { Run } from "./run.js"
 */

/**
 * @param {string} name
 * @param {Matrix} scores A column for each fold.
 */
function bandOf(name, scores) {
  const rows = Array.from({ length: scores.rows }, (_, row) => summarise(rowOf(scores, row)));
  return {
    name,
    ys: rows.map(({ meanScore }) => meanScore),
    spreads: rows.map(({ meanScore, stdScore }) => trueSpread(meanScore, stdScore)),
  };
}

/**
 * @template {Curve} C
 * @param {Run} run
 * @param {(model: any, X: Matrix, y: any, options: any, control: any) => Promise<C>} procedure The library's.
 * @param {(names: string[]) => object} optionsFor The procedure's own options, given the names of the model's steps.
 * @param {{ cv?: unknown, scoring?: string }} folds
 * @param {import("./serve.js").Work} work
 */
export async function scoreCurves(run, procedure, optionsFor, { cv, scoring }, work) {
  const { steps } = run.experiment;
  const search = /** @type {import("../../../js/inspect/index.js").Search} */ (
    normalizeSearch({ cv, scoring }, { steps })
  );
  const { model, prepare } = stageModel(steps, run.dataset);
  const { development } = run.allParts;
  const { X, y, groups, weights } = development;
  const own = optionsFor(Object.keys(model.namedSteps));
  const options = {
    ...own,
    groups,
    sampleWeight: weights,
    cv: splitterOf(search.cv, development),
    scoring: scoringFor(search.scoring, run.dataset),
  };
  const result = await shared(run, ["curves", steps, search, own], work, (control) =>
    procedure(model, prepare(X), y, options, control),
  );
  return {
    result,
    up: scorers[search.scoring].title,
    curves: [bandOf("train", result.trainScores), bandOf("cross-validated", result.testScores)],
    warnings: result.warnings,
  };
}
