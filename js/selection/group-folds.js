// Folds that never part the rows of one group, so that a score tells how the model does on new groups.
import { compute, output } from "../core/compute.js";
import { counted, KernelscopeError } from "../core/errors.js";
import { classesOf, toLabels } from "../core/labels.js";
import { fewerFolds, foldSchema, Partition, strataForFolds } from "./folds.js";
import { codeGroups, requireGroups } from "./groups.js";

/**
 * @import { LabelsLike } from "../core/labels.js"
 * @import { Assignment, Strata } from "./folds.js"
 */

/** The limit on groups x classes x folds x folds, which is the work of balancing the classes. */
const MOST_WORK = 2 ** 31;

const schema = {
  ...foldSchema,
  shuffle: { ...foldSchema.shuffle, help: "Take the groups in a random order." },
};

/** Folds of whole groups: near-equal in rows or, if shuffled, in groups. */
export class GroupKFold extends Partition {
  static _definition = { type: "GroupKFold", title: "Folds of whole groups", schema, keepsGroups: true };

  /**
   * @param {number} n
   * @param {LabelsLike | null} [y]
   * @param {LabelsLike | null} [groups]
   * @returns {Assignment}
   */
  _assign(n, y, groups) {
    const { nSplits } = this.params;
    const { count, codes: groupCodes } = codeGroups(requireGroups(this._definition.type, groups, n));
    const job = `${counted(count, "group")} into ${counted(nSplits, "fold")}`;
    if (nSplits > count) {
      throw new KernelscopeError("invalid-split", `There is no way to split ${job}.`, {
        values: { cause: "more-folds-than-groups", groups: count, folds: nSplits },
        remedies: fewerFolds(count),
      });
    }
    const { classes, codes, warnings } = this._strata(n, y);
    if (count * classes * nSplits * nSplits > MOST_WORK) {
      throw new KernelscopeError(
        "too-large",
        `Splitting ${job} with the classes in proportion would take too long. Use fewer folds, or GroupKFold.`,
      );
    }
    const foldOf = new Int32Array(n);
    compute(
      "assign_group_folds",
      this._random(),
      n,
      count,
      groupCodes,
      classes,
      codes,
      nSplits,
      output(foldOf),
    );
    return { foldOf, warnings };
  }
}

/** Folds of whole groups, each with the classes as nearly in proportion as the groups allow. */
export class StratifiedGroupKFold extends GroupKFold {
  static _definition = {
    type: "StratifiedGroupKFold",
    title: "Stratified folds of whole groups",
    schema,
    keepsGroups: true,
  };

  /**
   * @param {number} n
   * @param {LabelsLike | null} [y]
   * @returns {Strata}
   */
  _strata(n, y) {
    const labels = toLabels(y, { length: n });
    return strataForFolds(labels, classesOf(labels), this.params.nSplits, "GroupKFold");
  }
}
