// How an exported script divides its rows when one call of a train/test split cannot: by their numbers.

import { foldsForShare } from "../selection/train-test-split.js";
import { modelsTried } from "./format/searched.js";
import { hasOwnFolds } from "./format/wrappers.js";
import { sizeOf } from "./stages/folds.js";
import { labelsGroups } from "./stages/shuffle.js";
import { cutSizes, splitData } from "./stages/split.js";

/**
 * @import { Single } from "./format/index.js"
 * @import { Dataset } from "./stages/load.js"
 * @import { Part } from "./stages/split.js"
 *
 * @typedef {object} Cut A part that is held out from the training rows.
 * @property {"validation" | "test"} name
 * @property {number} size
 * @property {boolean} staysInTraining Whether a search only marks these rows, and refits on them too.
 * @property {number} groups How many groups it gets.
 * @property {ReturnType<typeof foldsForShare> | null} folds How it is cut, if by groups and stratified.
 *
 * @typedef {object} RowPlan
 * @property {{ name: string, start: number, end: number }[]} ranges The rows of each table.
 * @property {[string, number[]][]} lists Those of each part instead, if the split lists them.
 * @property {Cut[]} cuts
 * @property {boolean} mergesValidation Whether a validation table or list then joins the training rows, for a search.
 * @property {string[]} scored The parts that are left.
 * @property {boolean} labelsGroups Whether the rows have groups, in each of which they share one label.
 */

/**
 * Whether the model, or one that a search tries in its place, needs the rows' groups for folds of its own.
 * @param {Pick<Single, "steps" | "search">} experiment
 * @param {Dataset} dataset
 */
export const modelTakesGroups = (experiment, { roleValues }) =>
  roleValues.groups !== undefined && [...experiment.steps, ...modelsTried(experiment)].some(hasOwnFolds);

/** @param {Part | null} part */
const groupCount = (part) => (part && sizeOf(part).groups) ?? 0;

/**
 * @param {Single} experiment
 * @param {Dataset} dataset
 * @returns {RowPlan | null} Null if a plain split will do.
 */
export function planRows(experiment, dataset) {
  const { data, split, search } = experiment;
  const testsValidation = [search?.cv, search?.nested].some((folds) => folds?.type === "validation");
  const hasRoles = Object.keys(dataset.roleValues).length > 0;
  if (!hasRoles && !data.validation && !data.test && !testsValidation && !split.rows) return null;
  const parts = splitData(dataset, experiment);
  const sizes = cutSizes(experiment);
  const end = dataset.X.rows;
  const testStart = end - dataset.supplied.test;
  const validationStart = testStart - dataset.supplied.validation;
  const ranges = [
    { name: "train", start: 0, end: validationStart },
    { name: "validation", start: validationStart, end: testStart },
    { name: "test", start: testStart, end },
  ];
  let groupsLeft = groupCount(parts.train);
  /** @type {Cut[]} */
  const cuts = [];
  // Backwards, to count the groups that each cut had to choose from.
  for (const name of /** @type {const} */ (["validation", "test"])) {
    const size = sizes[name];
    if (size === 0 || split.rows) continue;
    const groups = groupCount(parts[name]);
    groupsLeft += groups;
    const staysInTraining = name === "validation" && search !== null;
    const folds =
      groups > 0 && split.stratify ? foldsForShare(groupsLeft, { testSize: size, trainSize: null }) : null;
    if (!staysInTraining || testsValidation) cuts.unshift({ name, size, staysInTraining, groups, folds });
  }
  const { y, groups } = parts.development;
  return {
    labelsGroups: groups !== undefined && labelsGroups(y, groups),
    ranges: split.rows ? [] : ranges.filter((range) => range.end > range.start),
    lists: Object.entries(split.rows ?? {}).filter(([, rows]) => rows.length > 0),
    cuts,
    mergesValidation: search !== null && Boolean(data.validation ?? split.rows?.validation.length),
    scored: [
      "train",
      ...(parts.validation && !search ? ["validation"] : []),
      ...(parts.test ? ["test"] : []),
    ],
  };
}
