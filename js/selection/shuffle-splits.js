// Folds that are each a fresh random split, so that a row may be tested many times or never.
import { toLabels } from "../core/labels.js";
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { integer } from "../core/schema.js";
import { withWarnings } from "../metrics/common.js";
import { checkFoldMemory, Splitter } from "./folds.js";
import { codeGroups, requireGroups } from "./groups.js";
import { groupedRows, partSizes, shuffledRows, splitSchema, stratifiedRows } from "./train-test-split.js";

/**
 * @import { LabelsLike } from "../core/labels.js"
 * @import { RandomState } from "../core/random-state.js"
 * @typedef {(random: RandomState) => { trainRows: Int32Array, testRows: Int32Array }} Draw
 */

const schema = {
  nSplits: integer({ default: 10, min: 1, max: 100_000, help: "The number of splits." }),
  testSize: {
    ...splitSchema.testSize,
    help: "The share or count of test rows. By default the rest, or a tenth if neither size is given.",
  },
  trainSize: splitSchema.trainSize,
  randomState: randomStateParam("The seed of the splits."),
};

const groupSchema = {
  ...schema,
  nSplits: { ...schema.nSplits, default: 5 },
  testSize: {
    ...schema.testSize,
    help: "The share or count of test groups. By default the rest, or a fifth if neither size is given.",
  },
  trainSize: { ...schema.trainSize, help: "The share or count of training groups. By default the rest." },
};

/**
 * Random splits into training and test rows.
 * @extends {Splitter<typeof schema>}
 */
export class ShuffleSplit extends Splitter {
  /** @type {typeof Splitter._definition} */
  static _definition = { type: "ShuffleSplit", title: "Random splits", schema };

  /**
   * @param {number} n
   * @param {LabelsLike | null} [y]
   * @param {LabelsLike | null} [groups]
   */
  _splitRows(n, y, groups) {
    const { nSplits, randomState } = this.params;
    checkFoldMemory(n, nSplits);
    const draw = this._drawer(n, y, groups);
    const random = toRandomState(randomState);
    const folds = Array.from({ length: nSplits }, () => {
      const { trainRows, testRows } = draw(random);
      return { train: trainRows, test: testRows };
    });
    return withWarnings(folds, []);
  }

  /** @param {number} usualShare What is tested if neither size is given. */
  _sizes(usualShare = 0.1) {
    const { testSize, trainSize } = this.params;
    return { testSize: testSize ?? (trainSize === null ? usualShare : null), trainSize };
  }

  /**
   * @param {number} n
   * @param {LabelsLike | null} [_y]
   * @param {LabelsLike | null} [_groups]
   * @returns {Draw}
   */
  _drawer(n, _y, _groups) {
    const sizes = partSizes(n, this._sizes());
    return (random) => shuffledRows(n, sizes, random);
  }
}

/** Random splits with the classes in proportion in both parts. */
export class StratifiedShuffleSplit extends ShuffleSplit {
  static _definition = { type: "StratifiedShuffleSplit", title: "Stratified random splits", schema };

  /**
   * @param {number} n
   * @param {LabelsLike | null} [y]
   * @returns {Draw}
   */
  _drawer(n, y) {
    const [labels, sizes] = [toLabels(y, { length: n }), partSizes(n, this._sizes())];
    return (random) => stratifiedRows(labels, sizes, random);
  }
}

/** Random splits of whole groups. The sizes count groups. */
export class GroupShuffleSplit extends ShuffleSplit {
  static _definition = {
    type: "GroupShuffleSplit",
    title: "Random splits of whole groups",
    schema: groupSchema,
    keepsGroups: true,
  };

  /**
   * @param {number} n
   * @param {LabelsLike | null} [_y]
   * @param {LabelsLike | null} [groups]
   * @returns {Draw}
   */
  _drawer(n, _y, groups) {
    const coded = codeGroups(requireGroups(this._definition.type, groups, n));
    return (random) => groupedRows(coded, this._sizes(0.2), random);
  }
}
