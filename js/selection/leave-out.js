// A fold for each row, or for each group.
import { KernelscopeError } from "../core/errors.js";
import { withWarnings } from "../metrics/common.js";
import { checkFoldMemory, foldAt, Splitter } from "./folds.js";
import { codeGroups, requireGroups } from "./groups.js";

/** @import { LabelsLike } from "../core/labels.js" */

/**
 * @param {Int32Array} foldOf The fold that tests each row.
 * @param {number} count
 * @param {"row" | "group"} unit
 */
function leaveEachOut(foldOf, count, unit) {
  if (count < 2) {
    throw new KernelscopeError("invalid-split", `Leaving out the only ${unit} leaves none to train on.`, {
      values: { cause: "nothing-left", unit },
      remedies: [{ action: "more-rows" }],
    });
  }
  checkFoldMemory(foldOf.length, count);
  return withWarnings(
    Array.from({ length: count }, (_, fold) => foldAt(foldOf, fold)),
    [],
  );
}

/**
 * Each row is tested by itself, after a fit on all the others.
 * @extends {Splitter<{}>}
 */
export class LeaveOneOut extends Splitter {
  static _definition = { type: "LeaveOneOut", title: "Leave one row out", schema: {} };

  /** @param {number} n */
  _splitRows(n) {
    return leaveEachOut(
      Int32Array.from({ length: n }, (_, row) => row),
      n,
      "row",
    );
  }
}

/**
 * Each group is tested by itself, in sorted order, after a fit on all the others.
 * @extends {Splitter<{}>}
 */
export class LeaveOneGroupOut extends Splitter {
  static _definition = {
    type: "LeaveOneGroupOut",
    title: "Leave one group out",
    schema: {},
    keepsGroups: true,
  };

  /**
   * @param {number} n
   * @param {LabelsLike | null} [_y]
   * @param {LabelsLike | null} [groups]
   */
  _splitRows(n, _y, groups) {
    const { count, codes } = codeGroups(requireGroups(this._definition.type, groups, n));
    return leaveEachOut(codes, count, "group");
  }
}
