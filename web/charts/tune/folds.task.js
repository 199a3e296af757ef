import { encodeLabels, foldsOf, isTuned } from "../../../js/inspect/index.js";
import { searchShowing, tuningIn } from "../../engine/worker/search.js";
import { trueSpread } from "../../engine/worker/verdict.js";

/** More stripes or lines than these could not be told apart. */
const [MOST_STRIPES, MOST_LINES] = [1000, 25];
const FEW_ROWS = 20;

/**
 * Some of the numbers below `count`, evenly spread from the first to the last.
 * @param {number} count
 * @param {number} most
 */
const spread = (count, most) =>
  Array.from({ length: Math.min(count, most) }, (_, i) =>
    count > most ? Math.round((i * (count - 1)) / (most - 1)) : i,
  );

/**
 * What a fold does with the rows of each stripe: -2 nothing, -1 trains on them, or else the class that it tests.
 * @param {{ train: Int32Array, test: Int32Array }} fold
 * @param {Int32Array} codes
 * @param {{ stripeOf: Int32Array, shownRows: number[] }} layout Each row's stripe, and the row that each stripe shows.
 */
function stripesOf({ train, test }, codes, { stripeOf, shownRows }) {
  const stripes = new Int16Array(shownRows.length).fill(-2);
  const isShown = (/** @type {number} */ row) => shownRows[stripeOf[row]] === row;
  for (const row of train.filter(isShown)) stripes[stripeOf[row]] = -1;
  // A few test rows would be missed between the rows on show.
  for (const row of test.length < FEW_ROWS ? test : test.filter(isShown)) stripes[stripeOf[row]] = codes[row];
  return stripes;
}

/**
 * The rows in the order that they are drawn in: their own or, if they have groups, group by group.
 * @param {number} rows
 * @param {Iterable<unknown>} [groups]
 */
function layOut(rows, groups) {
  const numbers = new Map([...new Set(groups)].map((group, number) => [group, number]));
  const groupOf = groups && Array.from(groups, (group) => Number(numbers.get(group)));
  const order = Array.from({ length: rows }, (_, row) => row);
  if (groupOf) order.sort((a, b) => groupOf[a] - groupOf[b]);
  return { order, groupOf };
}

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
  const { order, groupOf } = layOut(rows, development.groups);
  const width = Math.min(rows, MOST_STRIPES);
  const shownRows = Array.from({ length: width }, (_, stripe) => order[Math.ceil((stripe * rows) / width)]);
  const stripeOf = new Int32Array(rows);
  for (const [place, row] of order.entries()) stripeOf[row] = Math.floor((place * width) / rows);

  const all = foldsOf(cv, development);
  const counts = all.map(({ test }) => {
    const tally = new Int32Array(classes?.length ?? 1);
    for (const row of test) tally[codes[row]]++;
    return [...tally];
  });
  const picture = {
    rows,
    classes,
    counts,
    trainSizes: all.map(({ train }) => train.length),
    lines: spread(all.length, MOST_LINES).map((fold) => ({
      fold,
      stripes: stripesOf(all[fold], codes, { stripeOf, shownRows }),
    })),
    classStripes: classes && shownRows.map((row) => codes[row]),
    groupStripes: groupOf && shownRows.map((row) => groupOf[row]),
  };
  /** @param {{ foldScores: number[], bestScore: number, stdScore: number, results?: { nResources?: number }[] }} scores */
  const scoredBy = ({ foldScores, bestScore, stdScore, results }) => ({
    ...picture,
    // Even halving's last round may use only a sample of each fold.
    scoredRows: results?.at(-1)?.nResources ?? rows,
    scoring,
    isWinner: isTuned({ grid }),
    foldScores,
    meanScore: bestScore,
    stdScore: trueSpread(bestScore, stdScore),
  });
  const unscored = () => scoredBy({ foldScores: counts.map(() => NaN), bestScore: NaN, stdScore: NaN });
  return scoredBy(await searchShowing(run, work, unscored));
}
