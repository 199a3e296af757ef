import { encodeLabels, foldsOf } from "../../../js/inspect/index.js";
import { searchShowing, tuningIn } from "../../engine/worker/search.js";
import { trueSpread } from "../../engine/worker/verdict.js";

/** More stripes than this could not be told apart. */
const MOST_STRIPES = 1000;

/**
 * Which rows each fold holds out, and how the search's winner scores on them once there is one.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {unknown} _options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function folds(run, _options, work) {
  const { cv, scoring, grid } = tuningIn(run).search;
  const { classes } = run.dataset;
  const { development } = run.allParts;
  const rows = development.rows.length;
  const codes = classes ? encodeLabels(development.y, /** @type {any} */ (classes)) : new Int32Array(rows);
  // A search on the validation rows never holds the others out.
  const foldOf = new Int32Array(rows).fill(-1);
  const counts = foldsOf(cv, development).map(({ test }, fold) => {
    const tally = new Int32Array(classes?.length ?? 1);
    for (const row of test) {
      foldOf[row] = fold;
      tally[codes[row]]++;
    }
    return [...tally];
  });
  const count = Math.min(rows, MOST_STRIPES);
  const stripes = Array.from({ length: count }, (_, i) => Math.floor((i * rows) / count));
  /** @param {{ foldScores: number[], bestScore: number, stdScore: number }} scores */
  const scoredBy = ({ foldScores, bestScore, stdScore }) => ({
    rows,
    classes,
    counts,
    stripes: stripes.map((row) => ({ fold: foldOf[row], code: codes[row] })),
    scoring,
    isWinner: Object.keys(grid).length > 0,
    foldScores,
    meanScore: bestScore,
    stdScore: trueSpread(bestScore, stdScore),
  });
  const unscored = () => scoredBy({ foldScores: counts.map(() => NaN), bestScore: NaN, stdScore: NaN });
  return scoredBy(await searchShowing(run, work, unscored));
}
