// A feature that is the target in disguise. An easy problem looks much the same, so the bar is high: the feature must
// be a recoding of the target, or nearly one while the other features do far worse.
import { show, warning } from "../../core/errors.js";
import { classesOf, encodeLabels } from "../../core/labels.js";
import { rowOf, takeColumns, transposed } from "../../core/matrix.js";
import { balancedAccuracyScore } from "../../metrics/index.js";
import { commonest, tally } from "../../tables/table.js";
import { correlationOf } from "./sorted-rows.js";
import { sampleOf, TRIAL_ROWS, trialFolds, tryOut } from "./trial.js";
import { isAtBaseline, METRICS, scoreText } from "./yardstick.js";

/**
 * @import { Label } from "../../core/labels.js"
 * @import { Examination } from "./examination.js"
 * @typedef {{ measure: "correlation" | "rank-correlation" | "lookup", strength: number }} Link
 */

const FEWEST_ROWS = 30;
const [MOST_ROWS, MOST_CELLS] = [2000, 500_000];
/** The strength of a link that is nearly a recoding, and of one that is. */
const BARS = { correlation: [0.995, 0.9999], "rank-correlation": [1, 1], lookup: [0.98, 1] };
/** A value with fewer rows than this could match a class by chance. */
const FEWEST_ALIKE = 5;
/** With more skill than this from the other features, the problem is simply easy. */
const EASY = { classification: 0.9, regression: 0.97 };
const ROUNDING = 1e-12;

/** Equal values share a rank. @param {Float64Array} values */
function ranksOf(values) {
  const ranks = new Map(Array.from(values.toSorted(), (value, rank) => [value, rank]));
  return values.map((value) => ranks.get(value) ?? 0);
}

/**
 * The balanced accuracy of answering each value's commonest class. Scarce values count as one, and so do gaps.
 * @param {Float64Array} column
 * @param {Float64Array} codes
 */
function lookupScore(column, codes) {
  const counts = tally(column);
  const keys = Array.from(column, (value) =>
    Number.isNaN(value) ? "gap" : (counts.get(value) ?? 0) < FEWEST_ALIKE ? "scarce" : value,
  );
  /** @type {Map<Label, number[]>} */
  const bins = new Map();
  for (const [row, key] of keys.entries()) (bins.get(key) ?? bins.set(key, []).get(key))?.push(codes[row]);
  const answers = new Map([...bins].map(([key, found]) => [key, Number(commonest(tally(found)))]));
  return balancedAccuracyScore(
    codes,
    Float64Array.from(keys, (key) => answers.get(key) ?? 0),
  );
}

/**
 * @param {Float64Array} column
 * @param {Float64Array} target Amounts, or the classes' codes.
 * @param {{ isNumber: boolean, hasClasses: boolean }} kinds
 * @returns {Link[]}
 */
function linksOf(column, target, { isNumber, hasClasses }) {
  /** @type {Link[]} */
  const links = hasClasses ? [{ measure: "lookup", strength: lookupScore(column, target) }] : [];
  const [x, y] = [column, target].map((values) => values.filter((_, row) => !Number.isNaN(column[row])));
  if (!isNumber || 2 * x.length < column.length) return links;
  const strength = Math.abs(correlationOf(x, y));
  links.push({ measure: "correlation", strength });
  if (!hasClasses && strength > 0.5)
    links.push({ measure: "rank-correlation", strength: Math.abs(correlationOf(ranksOf(x), ranksOf(y))) });
  return links;
}

/**
 * The model's score in a trial without one feature.
 * @param {Examination} examination
 * @param {number} position
 */
function scoreWithout(examination, position) {
  const { dataset, train, experiment, onTraining } = examination;
  const { encoding } = dataset;
  const kept = [...encoding.features.keys()].filter((column) => column !== position);
  const others = {
    ...dataset,
    encoding: { ...encoding, features: encoding.features.toSpliced(position, 1) },
  };
  const folds = trialFolds({ ...train, X: takeColumns(train.X, kept) }, dataset, TRIAL_ROWS);
  return examination.mark(tryOut(experiment.steps, others, folds, onTraining.usual));
}

const EVIDENCE = {
  correlation: "its correlation with the target is",
  "rank-correlation": "its rank correlation with the target is",
  lookup: "looking up the class by its value alone has a balanced accuracy of",
};

/** @param {Examination} examination */
export function giveaway(examination) {
  const { dataset, train, experiment, metric } = examination;
  const { features } = dataset.encoding;
  const isOwn = experiment.data.table || experiment.data.file;
  if (!isOwn || features.length < 2 || train.y.length < FEWEST_ROWS) return null;
  const { X, y } = sampleOf(
    train,
    Math.max(100, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / features.length))),
  );
  const hasClasses = Boolean(dataset.classes);
  if (hasClasses && Math.max(...tally(y).values()) > y.length - FEWEST_ALIKE) return null;
  const target = Float64Array.from(
    hasClasses ? encodeLabels(y, classesOf(y)) : /** @type {Float64Array} */ (y),
  );
  const columns = transposed(X);
  const [found] = features
    .flatMap(({ kind }, position) =>
      linksOf(rowOf(columns, position), target, { isNumber: kind === "number", hasClasses }).map((link) => ({
        ...link,
        position,
        bars: BARS[link.measure].filter((bar) => link.strength >= bar - ROUNDING).length,
      })),
    )
    .filter(({ bars }) => bars > 0)
    .sort((a, b) => b.bars - a.bars || b.strength - a.strength);
  if (!found) return null;

  const { measure, strength, position, bars } = found;
  const without = scoreWithout(examination, position);
  const isCopy =
    bars === 2 && (measure !== "lookup" || tally(rowOf(columns, position)).size <= tally(y).size);
  // If nothing else says anything, a feature that follows the target closely may well be its one true cause.
  const isSoleCause = without && measure === "correlation" && !hasClasses && isAtBaseline(without);
  if (!isCopy && (!without || without.skill > EASY[dataset.task] || isSoleCause)) return null;
  const feature = features[position].name;
  const trial = without
    ? ` Without it, the ${METRICS[metric].words} in a trial is ${scoreText(without.score)}.`
    : "";
  return warning(
    "giveaway-feature",
    `The feature ${show(feature)} gives the target away: ${EVIDENCE[measure]} ${scoreText(strength)}.${trial} ` +
      "If it is known only once the target is, the scores are too good.",
    {
      values: { feature, measure, strength, ...(without && { metric, without: without.score }) },
      remedies: [{ action: "leave-out-feature", feature }],
    },
  );
}
