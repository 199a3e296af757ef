// Rows in the order of their target, cut into parts without a shuffle: each part then holds targets that the rest lack.
import { warning } from "../../core/errors.js";
import { Matrix, transposed } from "../../core/matrix.js";
import { readable } from "../../core/remedies.js";
import { correlationMatrix } from "../../metrics/index.js";
import { tally } from "../../tables/table.js";
import { cutSizes } from "../stages/split.js";
import { notable, scoreText } from "./yardstick.js";

/**
 * @import { Labels } from "../../core/labels.js"
 * @import { Folds } from "../format/folds.js"
 * @import { Examination } from "./examination.js"
 */

/** The share of the steps from one row to the next that must go one way. A few rows may have been added later. */
const SORTED = 0.95;
const FEWEST_ROWS = 12;
/** A correlation of the target with the row number that can mislead unshuffled folds. */
const TREND = 0.5;

/**
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 * @returns {number} NaN if either is constant.
 */
export function correlationOf(a, b) {
  const both = new Matrix(2, a.length);
  both.data.set(a);
  both.data.set(b, a.length);
  return correlationMatrix(transposed(both)).data[1];
}

/** @param {Labels} y */
function classOrder(y) {
  const counts = tally(y);
  const runs = 1 + y.slice(1).filter((label, row) => label !== y[row]).length;
  // Shuffled rows would change class about once for each row outside the largest class, or more.
  const isSorted = runs <= 2 * counts.size && 4 * (runs - 1) <= y.length - Math.max(...counts.values());
  const words = `The rows are sorted by their class: its ${counts.size} values come in ${runs} blocks.`;
  return runs > 1 && isSorted ? { isSorted, words, values: { classes: counts.size, blocks: runs } } : null;
}

/** @param {Float64Array} y */
function amountOrder(y) {
  const correlation = correlationOf(
    y.map((_, row) => row),
    y,
  );
  const later = y.subarray(1);
  const [rises, falls] = [1, -1].map(
    (way) => later.filter((value, row) => way * (value - y[row]) > 0).length,
  );
  const isSorted = Math.max(rises, falls) >= SORTED * (rises + falls) && Math.abs(correlation) >= TREND / 2;
  if (!isSorted && !(Math.abs(correlation) >= TREND)) return null;
  const [first, last] = [y[0], y[y.length - 1]];
  const words = isSorted
    ? `The rows are sorted by the target, from ${readable(first)} to ${readable(last)}.`
    : `The target ${correlation > 0 ? "rises" : "falls"} down the rows: its correlation with the row number is ${readable(correlation)}.`;
  return { isSorted, words, values: { correlation, first, last } };
}

/** @param {Folds | null | undefined} folds */
const isInOrder = (folds) => folds?.type === "KFold" && !folds.shuffle;

/** @param {Examination} examination */
export function sortedRows(examination) {
  const { experiment, dataset, development } = examination;
  const { search, split } = experiment;
  const { test, validation } = cutSizes(experiment);
  const inFolds = !development.groups && (isInOrder(search?.cv) || isInOrder(search?.nested));
  // Folds that go forward in time say that the order is meant.
  const inSplit =
    search?.cv.type !== "TimeSeriesSplit" && !split.shuffle && !split.rows && test + validation > 0;
  const { y } = development;
  if (!(inFolds || inSplit) || y.length < FEWEST_ROWS) return null;
  const order = dataset.classes ? classOrder(y) : amountOrder(/** @type {Float64Array} */ (y));
  if (!order) return null;
  // Shuffling the split shuffles what the folds divide too.
  if (inSplit && order.isSorted) {
    return warning(
      "sorted-rows",
      `${order.words} The split is not shuffled, so the rows held out are unlike the training rows.`,
      { values: { ...order.values, unshuffled: "split" }, remedies: [{ action: "shuffle-split" }] },
    );
  }
  if (!inFolds) return null;
  const [own, shuffled] = [examination.shown(), examination.mark(examination.inTrial())];
  const isHurt = own && shuffled && shuffled.score - own.score >= notable(shuffled);
  if (!order.isSorted && !isHurt) return null;
  const sentences = [
    order.words,
    "The folds are not shuffled, so each is unlike the rows that it is trained on.",
    isHurt &&
      `They score ${scoreText(own.score)}, and shuffled ones in a trial ${scoreText(shuffled.score)}.`,
    !order.isSorted &&
      "If the order is time and the aim is to forecast, shuffled folds would flatter the model.",
  ];
  return warning("sorted-rows", sentences.filter(Boolean).join(" "), {
    values: {
      ...order.values,
      unshuffled: "folds",
      ...(isHurt && { score: own.score, cured: shuffled.score }),
    },
    remedies: [{ action: "shuffle-folds" }],
  });
}
