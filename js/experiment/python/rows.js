// The lines of a Python script that divide the rows by their numbers.
import { call, literal } from "./code.js";

/**
 * @import { Split } from "../format/split.js"
 * @import { Cut, RowPlan } from "../row-plan.js"
 * @import { Dataset } from "../stages/load.js"
 */

export const OLDER_SHUFFLE =
  "# Older versions of scikit-learn, such as 1.6, shuffle these groups differently.";

/**
 * @param {Cut} cut
 * @param {Split} split
 */
function cutLines({ name, size, staysInTraining, groups, folds }, { shuffle, stratify, randomState }) {
  const targets = `${staysInTraining ? "_" : "train"}, ${name}`;
  const seed = { random_state: literal(randomState) };
  if (groups === 0) {
    const options = {
      test_size: literal(size),
      stratify: stratify && "y[train]",
      ...(shuffle ? seed : { shuffle: "False" }),
    };
    return [call(`${targets} = train_test_split`, ["train"], options)];
  }
  if (!shuffle) {
    return [
      `is_held = np.isin(groups[train], list(dict.fromkeys(groups[train]))[-${groups}:])`,
      `${targets} = train[~is_held], train[is_held]`,
    ];
  }
  return [
    ...(folds
      ? [
          OLDER_SHUFFLE,
          call("splitter = StratifiedGroupKFold", [], {
            n_splits: `${folds.nSplits}`,
            shuffle: "True",
            ...seed,
          }),
        ]
      : [call("splitter = GroupShuffleSplit", [], { test_size: literal(size), ...seed })]),
    `${folds?.isTestSmaller === false ? "held, kept" : "kept, held"} = next(splitter.split(train, y[train], groups[train]))`,
    `${targets} = train[kept], train[held]`,
  ];
}

/**
 * They leave `X_train` and `y_train`, and the like for each part that is scored.
 * @param {RowPlan} plan
 * @param {Split} split
 * @param {Dataset} dataset
 */
export const rowLines = ({ ranges, lists, cuts, mergesValidation, scored }, split, { roleValues }) => [
  ...ranges.map(({ name, start, end }) => `${name} = np.arange(${start}, ${end})`),
  ...lists.map(([name, rows]) => `${name} = np.array(${literal(rows)})`),
  ...cuts.flatMap((cut) => cutLines(cut, split)),
  ...(mergesValidation ? ["train = np.concatenate([train, validation])"] : []),
  ...scored.map((name) => `X_${name}, y_${name} = X[${name}], y[${name}]`),
  ...(roleValues.groups ? ["groups_train = groups[train]"] : []),
  ...(roleValues.weights ? scored.map((name) => `weights_${name} = weights[${name}]`) : []),
];

/**
 * The lines that make `shuffles`, a list of labels with nothing left to learn, when the rows have groups.
 * @param {number} count
 * @param {boolean} labelsGroups Whether all the rows of a group share one label.
 */
export const groupShuffleLines = (count, labelsGroups) =>
  labelsGroups
    ? [
        "# The rows of a group share one label, so whole groups exchange theirs.",
        "_, first, group_of = np.unique(groups_train, return_index=True, return_inverse=True)",
        `shuffles = [random.permutation(y_train[first])[group_of] for _ in range(${count})]`,
      ]
    : [
        `shuffles = [y_train.copy() for _ in range(${count})]`,
        "for labels in shuffles:",
        "    for group in np.unique(groups_train):",
        "        labels[groups_train == group] = random.permutation(y_train[groups_train == group])",
      ];
