// The doubts that a careful reader would raise about a table's rows, and about what was guessed.
import { counted, show } from "../core/errors.js";
import { REASONS } from "./profile.js";
import { listed, tally } from "./table.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Task } from "./guess-target.js"
 * @import { Choices, Suggestion } from "./suggest.js"
 */

/** Fewer rows than this cannot fill five folds and a test set. */
const TINY_CLASS = 6;
const RARE_SHARE = 0.01;

/**
 * How many rows repeat an earlier one in every feature and in the target.
 * @param {Matrix} X
 * @param {Labels} y
 */
function countDuplicates(X, y) {
  /**
   * Orders any two rows, with NaN first.
   * @param {number} a
   * @param {number} b
   */
  const compare = (a, b) => {
    for (let i = a * X.cols, j = b * X.cols, end = i + X.cols; i < end; i++, j++) {
      if (!Object.is(X.data[i], X.data[j])) return Number.isNaN(X.data[i]) || X.data[i] < X.data[j] ? -1 : 1;
    }
    return Number(y[a] > y[b]) - Number(y[a] < y[b]);
  };
  const order = Array.from({ length: X.rows }, (_, row) => row).sort(compare);
  return order.filter((row, at) => at > 0 && compare(order[at - 1], row) === 0).length;
}

/**
 * @param {Matrix} X
 * @param {Labels} y
 * @param {Task} task
 * @param {Warn} warn
 */
export function warnOfRows(X, y, task, warn) {
  const duplicates = countDuplicates(X, y);
  if (duplicates > 0) {
    warn(
      "duplicate-rows",
      `Duplicates of an earlier row, in every feature and the target: ${counted(duplicates, "row")} of ` +
        `${X.rows.toLocaleString("en-US")}. A row with a twin in the training set makes a test score look better.`,
    );
  }
  if (task === "regression") return;
  const counts = tally(y);
  const least = Math.max(TINY_CLASS, Math.min(20, RARE_SHARE * X.rows));
  const tiny = [...counts].filter(([, count]) => count < least).sort((a, b) => a[1] - b[1]);
  if (tiny.length === 0) return;
  warn(
    "tiny-class",
    `Very small classes: ${listed(tiny.map(([label, count]) => `${show(label)} (${counted(count, "row")})`))}. ` +
      "Scores on them are mostly chance, and a fold may have none. Collect more rows, or merge classes.",
  );
}

/**
 * @param {Suggestion} suggestion
 * @param {Choices} choices
 * @param {Warn} warn
 */
export function reportGuesses({ target, passedOver, task, leftOut }, choices, warn) {
  if ((choices.target ?? null) === null) {
    warn(
      "guessed-target",
      `Took ${show(target)} as the target, for ${task}${passedOver === null ? "" : `, since ${show(passedOver)} ${REASONS.constant}`}. Set target to predict another column.`,
      { values: { target, passedOver } },
    );
  }
  const suggested = leftOut.filter(
    ({ name, reason }) => reason !== "chosen" && !choices.exclude?.includes(name),
  );
  if (!choices.features && suggested.length > 0) {
    const reasons = listed(suggested.map(({ message }) => message));
    warn("left-out", `Left out of the features: ${reasons}. Set features to choose for yourself.`, {
      values: { reasons },
    });
  }
}
