import { compute, output, updated } from "../core/compute.js";
import { counted, KernelscopeError, show } from "../core/errors.js";
import { groupsParam, toGroups } from "../core/groups.js";
import { isList, toMatrix } from "../core/input.js";
import { classesOf, takeLabels, toLabels } from "../core/labels.js";
import { takeRows } from "../core/matrix.js";
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { boolean, number, other, resolveOptions } from "../core/schema.js";
import { StratifiedGroupKFold } from "./group-folds.js";
import { codeGroups } from "./groups.js";
import { toStrata } from "./strata.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { Labels, LabelsLike } from "../core/labels.js"
 * @import { RandomState } from "../core/random-state.js"
 * @import { Remedy } from "../core/remedies.js"
 * @import { Param, Params } from "../core/schema.js"
 * @typedef {Partial<Params<typeof splitSchema>>} SplitOptions
 * @typedef {{ testSize: number | null, trainSize: number | null }} Sizes
 */

const DEFAULT_TEST_SHARE = 0.25;

/**
 * @param {string} help
 * @returns {Param<number | null>}
 */
const sizeParam = (help) => ({
  ...number({ default: null, choices: [null], above: 0, slider: { min: 0.05, max: 0.95 }, help }),
  expected: "a share between 0 and 1, or a whole number of rows",
  accepts: (value) =>
    value === null || (typeof value === "number" && value > 0 && (value < 1 || Number.isInteger(value))),
});

export const splitSchema = {
  testSize: sizeParam(
    "The share or count of test rows. By default the rest, or a quarter if neither is given.",
  ),
  trainSize: sizeParam("The share or count of training rows. By default the rest."),
  shuffle: boolean({
    default: true,
    help: "Draw the rows at random; otherwise the test rows follow the training rows.",
  }),
  stratify: other({
    default: /** @type {boolean | LabelsLike | null} */ (false),
    choices: [false, true],
    help: "Keep the classes of y, or of a given list, in proportion in both parts.",
    expected: "true, false or a list of labels",
    accepts: (value) => value === null || typeof value === "boolean" || isList(value),
  }),
  randomState: randomStateParam("The seed of the shuffle."),
  groups: {
    ...groupsParam,
    help: "Each row's group, which then goes whole to one part. The sizes count groups.",
  },
};

/** @type {(problem: string, values: Record<string, unknown>, remedies: Remedy[]) => KernelscopeError} */
const cannotSplit = (problem, values, remedies) =>
  new KernelscopeError("invalid-split", problem, { values, remedies });

/** @type {Remedy} */
const UNSTRATIFY = { action: "stratify", to: false };

/**
 * The row counts of both parts. A test share rounds up and a training share down, as in scikit-learn.
 * @param {number} n
 * @param {Sizes} sizes
 * @param {string} [unit]
 */
export function partSizes(n, { testSize, trainSize }, unit = "row") {
  /** @type {(size: number, round: (x: number) => number) => number} */
  const rows = (size, round) => (size < 1 ? round(size * n) : size);
  const asked = trainSize === null ? null : rows(trainSize, Math.floor);
  const test =
    testSize === null && asked !== null ? n - asked : rows(testSize ?? DEFAULT_TEST_SHARE, Math.ceil);
  const train = asked ?? n - test;
  if (train > 0 && test > 0 && train + test <= n) return { train, test };
  throw cannotSplit(
    `${counted(n, unit)} cannot be split into ${Math.max(train, 0)} for training and ${Math.max(test, 0)} for testing. ` +
      `Each part needs a ${unit} of its own.`,
    { cause: "empty-part", rows: n, train, test },
    [{ action: "resize-split" }, { action: "more-rows" }],
  );
}

/**
 * @param {number} n
 * @param {{ train: number, test: number }} sizes
 * @param {RandomState} random
 */
export function shuffledRows(n, { train, test }, random) {
  const order = random.permutation(n);
  return { trainRows: order.slice(test, test + train), testRows: order.slice(0, test) };
}

/**
 * @param {Labels} labels
 * @param {{ train: number, test: number }} sizes
 * @param {RandomState} random
 */
export function stratifiedRows(labels, { train, test }, random) {
  const classes = classesOf(labels);
  const { codes, least, rarest } = toStrata(labels, classes);
  if (least < 2) {
    throw cannotSplit(
      `The class ${show(rarest)} has only one row, so it cannot be in both parts. ` +
        "Stratifying is not for a numeric target.",
      { cause: "class-of-one", label: rarest },
      [UNSTRATIFY, { action: "merge-classes" }],
    );
  }
  if (Math.min(train, test) < classes.length) {
    throw cannotSplit(
      `A part of ${counted(Math.min(train, test), "row")} cannot hold all ${classes.length} classes.`,
      { cause: "part-smaller-than-classes", rows: Math.min(train, test), classes: classes.length },
      [{ action: "resize-split" }, UNSTRATIFY],
    );
  }
  const [trainRows, testRows] = [new Int32Array(train), new Int32Array(test)];
  const strata = /** @type {const} */ ([codes.length, classes.length, codes]);
  compute(
    "stratified_split",
    updated(random._words),
    ...strata,
    train,
    output(trainRows),
    test,
    output(testRows),
  );
  return { trainRows, testRows };
}

/**
 * Whole groups at random, as scikit-learn's GroupShuffleSplit draws them; or else the last to appear.
 * @param {ReturnType<typeof codeGroups>} groups
 * @param {Sizes} asked
 * @param {RandomState | null} random
 */
export function groupedRows({ count, codes }, asked, random) {
  const { train, test } = partSizes(count, asked, "group");
  const order = random ? random.permutation(count) : [...new Set(codes)];
  /** @param {number} start @param {number} size */
  function rowsOf(start, size) {
    const isChosen = new Uint8Array(count);
    for (const code of order.slice(start, start + size)) isChosen[code] = 1;
    const rows = new Int32Array(codes.length);
    let found = 0;
    for (let row = 0; row < codes.length; row++) if (isChosen[codes[row]]) rows[found++] = row;
    return rows.slice(0, found);
  }
  return { trainRows: rowsOf(random ? test : 0, train), testRows: rowsOf(random ? 0 : train, test) };
}

/**
 * How whole groups are cut with the classes in proportion: the smaller part is one of as many folds as come nearest.
 * @param {number} count Of groups.
 * @param {Sizes} asked
 */
export function foldsForShare(count, asked) {
  const { train, test } = partSizes(count, asked, "group");
  if (train + test < count)
    throw new KernelscopeError(
      "invalid-option",
      "A stratified split by groups uses every row. Leave out trainSize.",
    );
  const { testSize } = asked;
  const share = testSize !== null && testSize < 1 ? testSize : test / count;
  return {
    nSplits: Math.min(count, Math.round(1 / Math.min(share, 1 - share))),
    isTestSmaller: share <= 0.5,
  };
}

/**
 * @param {Labels} labels
 * @param {Labels} groups
 * @param {Sizes} asked
 * @param {RandomState} randomState
 */
function stratifiedGroupedRows(labels, groups, asked, randomState) {
  const { nSplits, isTestSmaller } = foldsForShare(codeGroups(groups).count, asked);
  const [{ train, test }] = new StratifiedGroupKFold({ nSplits, shuffle: true, randomState })._splitRows(
    labels.length,
    labels,
    groups,
  );
  return isTestSmaller ? { trainRows: train, testRows: test } : { trainRows: test, testRows: train };
}

/**
 * The rows of each part, as `trainTestSplit` chooses them.
 * @param {number} n
 * @param {LabelsLike | null} y Read only when `stratify` is true.
 * @param {SplitOptions} [options]
 * @returns {{ trainRows: Int32Array, testRows: Int32Array }}
 */
export function splitRows(n, y, options) {
  const { shuffle, stratify, randomState, groups, ...asked } = resolveOptions(
    "trainTestSplit",
    splitSchema,
    options,
  );
  if (stratify && !shuffle)
    throw cannotSplit("A stratified split must shuffle.", { cause: "unshuffled" }, [UNSTRATIFY]);
  const random = shuffle ? toRandomState(randomState) : null;
  if (stratify && random) {
    const [given, name] = stratify === true ? [y, "y"] : [stratify, "stratify"];
    const labels = toLabels(given, { name, length: n });
    return groups
      ? stratifiedGroupedRows(labels, toGroups(groups, n), asked, random)
      : stratifiedRows(labels, partSizes(n, asked), random);
  }
  if (groups) return groupedRows(codeGroups(toGroups(groups, n)), asked, random);
  const sizes = partSizes(n, asked);
  if (random) return shuffledRows(n, sizes, random);
  const rows = Int32Array.from({ length: sizes.train + sizes.test }, (_, row) => row);
  return { trainRows: rows.slice(0, sizes.train), testRows: rows.slice(sizes.train) };
}

/**
 * Sets some rows aside for testing. The same `randomState` picks the same rows as scikit-learn.
 * @param {MatrixLike} X It may hold NaN.
 * @param {LabelsLike} y
 * @param {SplitOptions} [options]
 */
export function trainTestSplit(X, y, options) {
  const rows = toMatrix(X, { allowMissing: true });
  const labels = toLabels(y, { length: rows.rows });
  const { trainRows, testRows } = splitRows(rows.rows, labels, options);
  return {
    XTrain: takeRows(rows, trainRows),
    XTest: takeRows(rows, testRows),
    yTrain: takeLabels(labels, trainRows),
    yTest: takeLabels(labels, testRows),
    trainRows,
    testRows,
  };
}
