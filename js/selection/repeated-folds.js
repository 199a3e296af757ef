// Shuffled folds, cut several times over, so that a mean score depends less on one shuffle.
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { integer } from "../core/schema.js";
import { withWarnings } from "../metrics/common.js";
import { checkFoldMemory, foldSchema, KFold, Splitter, StratifiedKFold } from "./folds.js";

/** @import { LabelsLike } from "../core/labels.js" */

const schema = {
  nSplits: foldSchema.nSplits,
  nRepeats: integer({ default: 10, min: 1, max: 10_000, help: "How many times to shuffle and cut." }),
  randomState: randomStateParam("The seed of the shuffles."),
};

/**
 * The folds of each shuffle in turn. All draw on one stream of random numbers.
 * @param {typeof import("./folds.js").Partition} Folds
 * @param {import("../core/schema.js").Params<typeof schema>} params
 * @param {[n: number, y?: LabelsLike | null, groups?: LabelsLike | null]} rows
 */
export function repeatedFolds(Folds, { nSplits, nRepeats, randomState }, ...rows) {
  checkFoldMemory(rows[0], nSplits * nRepeats);
  const once = new Folds({ nSplits, shuffle: true, randomState: toRandomState(randomState) });
  const repeats = Array.from({ length: nRepeats }, () => once._splitRows(...rows));
  return withWarnings(repeats.flat(), repeats[0].warnings);
}

/**
 * `KFold`, shuffled `nRepeats` times.
 * @extends {Splitter<typeof schema>}
 */
export class RepeatedKFold extends Splitter {
  static _definition = { type: "RepeatedKFold", title: "Repeated folds", schema };

  /** @param {number} n */
  _splitRows(n) {
    return repeatedFolds(KFold, this.params, n);
  }
}

/**
 * `StratifiedKFold`, shuffled `nRepeats` times.
 * @extends {Splitter<typeof schema>}
 */
export class RepeatedStratifiedKFold extends Splitter {
  static _definition = { type: "RepeatedStratifiedKFold", title: "Repeated stratified folds", schema };

  /**
   * @param {number} n
   * @param {LabelsLike | null} [y]
   */
  _splitRows(n, y) {
    return repeatedFolds(StratifiedKFold, this.params, n, y);
  }
}
