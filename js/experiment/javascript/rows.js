// The lines of a JavaScript script that divide the rows by their numbers.
import { capitalised } from "../../core/words.js";
import { list, literal } from "./code.js";

/**
 * @import { Split } from "../format/split.js"
 * @import { RowPlan } from "../row-plan.js"
 * @import { Dataset } from "../stages/load.js"
 */

/**
 * @param {number} testSize
 * @param {Split} split
 */
export const cutOptions = (testSize, { shuffle, stratify, randomState }) =>
  literal({ testSize, ...(stratify && { stratify }), ...(shuffle ? { randomState } : { shuffle }) });

/**
 * "XTrain, yTrain".
 * @param {string} part
 */
export const variablesOf = (part) => `X${capitalised(part)}, y${capitalised(part)}`;

/** @param {string} part */
const weightsOf = (part) => `weights${capitalised(part)}`;

/**
 * The option that gives a part's weights, in a list, which is empty if the rows have none.
 * @param {string} part
 * @param {Dataset} dataset
 */
export const weighting = (part, { roleValues }) =>
  roleValues.weights ? [`sampleWeight: ${weightsOf(part)}`] : [];

/**
 * A last argument with these options, or nothing.
 * @param {string[]} entries
 */
export const withOptions = (entries) => (entries.length > 0 ? `, { ${entries.join(", ")} }` : "");

/**
 * They leave `XTrain` and `yTrain`, and the like for each part that is scored.
 * @param {RowPlan} plan
 * @param {{ split: Split, dataset: Dataset, X: string, use: (name: string) => string }} context
 */
export function rowLines({ ranges, lists, cuts, mergesValidation, scored }, { split, dataset, X, use }) {
  const { roleValues } = dataset;
  const options = roleValues.groups ? "{ ...options, groups: pick(groups, rows) }" : "options";
  const holdOut = () => [
    "function holdOut(rows, options) {",
    `  const cut = ${use("trainTestSplit")}(pick(everyRow, rows), pick(y, rows), ${options});`,
    "  return [pick(rows, cut.trainRows), pick(rows, cut.testRows)];",
    "}",
  ];
  return [
    `const everyRow = [...${X}];`,
    "const range = (start, end) => Array.from({ length: end - start }, (_, at) => start + at);",
    "const pick = (list, rows) => Array.from(rows, (row) => list[row]);",
    ...(cuts.length > 0 ? holdOut() : []),
    "const part = {};",
    ...ranges.map(({ name, start, end }) => `part.${name} = range(${start}, ${end});`),
    ...lists.map(([name, rows]) => `part.${name} = ${list(rows.map(String))};`),
    ...cuts.map(
      ({ name, size, staysInTraining }) =>
        `[${staysInTraining ? "" : "part.train"}, part.${name}] = holdOut(part.train, ${cutOptions(size, split)});`,
    ),
    ...(mergesValidation ? ["part.train = [...part.train, ...part.validation];"] : []),
    ...scored.map(
      (name) => `const [${variablesOf(name)}] = [pick(everyRow, part.${name}), pick(y, part.${name})];`,
    ),
    ...(roleValues.groups ? ["const groupsTrain = pick(groups, part.train);"] : []),
    ...(roleValues.weights
      ? scored.map((name) => `const ${weightsOf(name)} = pick(weights, part.${name});`)
      : []),
  ];
}

/**
 * The lines that define `shuffled`, which gives labels with nothing left to learn, when the rows have groups.
 * @param {boolean} labelsGroups Whether all the rows of a group share one label.
 */
export const groupShuffleLines = (labelsGroups) => [
  "const names = [...new Set(groupsTrain)].sort((a, b) => (a < b ? -1 : 1));",
  "const members = names.map((name) => range(0, yTrain.length).filter((row) => groupsTrain[row] === name));",
  "function shuffled() {",
  "  const labels = [...yTrain];",
  ...(labelsGroups
    ? [
        "  // The rows of a group share one label, so whole groups exchange theirs.",
        "  for (const [group, from] of shuffler.permutation(members.length).entries()) {",
        "    for (const row of members[group]) labels[row] = yTrain[members[from][0]];",
      ]
    : [
        "  for (const rows of members) {",
        "    for (const [at, from] of shuffler.permutation(rows.length).entries()) labels[rows[at]] = yTrain[rows[from]];",
      ]),
  "  }",
  "  return labels;",
  "}",
];
