import { takeLabels } from "../../core/labels.js";
import { Matrix, takeRows } from "../../core/matrix.js";
import { generators } from "../../data/generators.js";
import { linspace } from "../../data/index.js";
import { trainTestSplit } from "../../selection/splitters.js";
import { draw, freshData } from "./load.js";

/**
 * @import { Labels } from "../../core/labels.js"
 * @import { Data } from "../format/data.js"
 * @import { Split } from "../format/split.js"
 * @import { Dataset } from "./load.js"
 * @typedef {{ X: Matrix, y: Labels }} Sample
 * @typedef {Sample & { rows: Int32Array }} Part `rows` are its row numbers in the dataset.
 *
 * @typedef {object} Parts
 * @property {Part} train
 * @property {Part | null} validation
 * @property {Part | null} test
 * @property {Part} development All but the test rows: what cross-validation divides.
 * @property {Sample | null} fresh A second draw from the generator.
 * @property {Sample | null} truth The generator's function without noise, at evenly spaced points.
 */

const TRUTH_POINTS = 100;

/**
 * @param {Sample} sample
 * @param {ArrayLike<number>} positions
 * @returns {Sample}
 */
export const take = ({ X, y }, positions) => ({ X: takeRows(X, positions), y: takeLabels(y, positions) });

/**
 * @param {Part} part
 * @param {number} testSize
 * @param {Split} split
 * @returns {[Part, Part | null]} What is kept, and what is held out.
 */
function holdOut(part, testSize, { shuffle, stratify, randomState }) {
  if (testSize === 0) return [part, null];
  const cut = trainTestSplit(part.X, part.y, { testSize, shuffle, stratify, randomState });
  return [
    { X: cut.XTrain, y: cut.yTrain, rows: cut.trainRows.map((at) => part.rows[at]) },
    { X: cut.XTest, y: cut.yTest, rows: cut.testRows.map((at) => part.rows[at]) },
  ];
}

/** @param {Data} data */
function truthOf(data) {
  const { truth, domain } = generators[data.generator ?? ""] ?? {};
  if (!truth || !domain) return null;
  const x = linspace(domain[0], domain[1], TRUTH_POINTS);
  return { X: new Matrix(x.length, 1, x), y: truth(x) };
}

/**
 * @param {Dataset} dataset
 * @param {{ data: Data, split: Split }} experiment
 * @returns {Parts}
 */
export function splitData({ X, y }, { data, split }) {
  const all = { X, y, rows: Int32Array.from({ length: X.rows }, (_, row) => row) };
  const [development, test] = holdOut(all, split.testSize, split);
  const [train, validation] = holdOut(development, split.validationSize, split);
  return {
    train,
    validation,
    test,
    development,
    fresh: split.fresh && draw(freshData(data, split.fresh)),
    truth: truthOf(data),
  };
}

/**
 * The parts for cross-validation, a search and its refit, where the validation rows are training rows too.
 * @param {Parts} parts
 * @returns {Parts}
 */
export const withoutValidation = (parts) => ({ ...parts, train: parts.development, validation: null });
