import { counted, KernelscopeError } from "../core/errors.js";
import { integer } from "../core/schema.js";
import { withWarnings } from "../metrics/common.js";
import { checkFoldMemory, fewerFolds, foldSchema, Splitter } from "./folds.js";

/** @param {string} help */
const rowsOrNull = (help) => integer({ default: null, choices: [null], min: 1, help });

const schema = {
  nSplits: foldSchema.nSplits,
  maxTrainSize: rowsOrNull("The most rows to train on, the latest ones. By default all the earlier rows."),
  testSize: rowsOrNull("The rows that each fold tests. By default the rows divided by nSplits + 1."),
  gap: integer({ default: 0, min: 0, help: "The rows to skip between the training and the test rows." }),
};

/** @type {(start: number, end: number) => Int32Array} */
const rowsFrom = (start, end) => Int32Array.from({ length: end - start }, (_, i) => start + i);

/**
 * For rows in order of time: each fold tests a later stretch, and trains only on what came before it.
 * @extends {Splitter<typeof schema>}
 */
export class TimeSeriesSplit extends Splitter {
  static _definition = { type: "TimeSeriesSplit", title: "Folds forward in time", schema };

  /** @param {number} n */
  _splitRows(n) {
    const { nSplits, maxTrainSize, testSize, gap } = this.params;
    const size = testSize ?? Math.max(1, Math.floor(n / (nSplits + 1)));
    const first = n - nSplits * size;
    if (first <= gap) {
      throw new KernelscopeError(
        "invalid-split",
        `${counted(nSplits, "fold")} of ${counted(size, "test row")}${gap > 0 ? ` and a gap of ${gap}` : ""} ` +
          `leave none of the ${counted(n, "row")} for the first to train on.`,
        {
          values: { cause: "no-past", rows: n, folds: nSplits, testSize: size, gap },
          remedies: fewerFolds(testSize === null && gap > 0 ? 0 : Math.floor((n - gap - 1) / size)),
        },
      );
    }
    checkFoldMemory(n, nSplits);
    const folds = Array.from({ length: nSplits }, (_, fold) => {
      const start = first + fold * size;
      const end = start - gap;
      return {
        train: rowsFrom(Math.max(0, end - (maxTrainSize ?? end)), end),
        test: rowsFrom(start, start + size),
      };
    });
    return withWarnings(folds, []);
  }
}
