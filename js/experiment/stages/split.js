import { counted } from "../../core/errors.js";
import { takeLabels } from "../../core/labels.js";
import { Matrix, takeRows } from "../../core/matrix.js";
import { generators } from "../../data/generators.js";
import { linspace } from "../../data/index.js";
import { splitRows } from "../../selection/train-test-split.js";
import { ROLE_FIELDS } from "../../tables/roles.js";
import { invalid } from "../format/check.js";
import { draw, freshData } from "./load.js";

/**
 * @import { Labels } from "../../core/labels.js"
 * @import { RoleValues } from "../../tables/roles.js"
 * @import { Data } from "../format/data.js"
 * @import { Split } from "../format/split.js"
 * @import { Dataset } from "./load.js"
 * @typedef {{ X: Matrix, y: Labels } & RoleValues} Sample
 * @typedef {Sample & { rows: Int32Array }} Part `rows` are its row numbers in the dataset.
 * @typedef {Part & { testFold?: Int32Array }} Development `testFold` is 0 for a validation row, and otherwise -1.
 *
 * @typedef {object} Parts
 * @property {Part} train
 * @property {Part | null} validation
 * @property {Part | null} test
 * @property {Development} development All but the test rows: what cross-validation divides.
 * @property {Sample | null} fresh A second draw from the generator.
 * @property {Sample | null} truth The generator's function without noise, at evenly spaced points.
 */

const TRUTH_POINTS = 100;

/**
 * @param {Sample} sample
 * @param {ArrayLike<number>} positions
 * @returns {Sample}
 */
export function take(sample, positions) {
  const roleValues = Object.values(ROLE_FIELDS).flatMap((field) =>
    sample[field] ? [[field, takeLabels(sample[field], positions)]] : [],
  );
  return {
    X: takeRows(sample.X, positions),
    y: takeLabels(sample.y, positions),
    ...Object.fromEntries(roleValues),
  };
}

/**
 * @param {Part} part
 * @param {Int32Array} positions
 * @returns {Part}
 */
const takePart = (part, positions) => ({
  ...take(part, positions),
  rows: positions.map((at) => part.rows[at]),
});

/** @param {number} start @param {number} end */
const range = (start, end) => Int32Array.from({ length: end - start }, (_, at) => start + at);

/**
 * @param {Part} part
 * @param {number} testSize
 * @param {Split} split
 * @returns {[Part, Part | null]} What is kept, and what is held out.
 */
function holdOut(part, testSize, { shuffle, stratify, randomState }) {
  if (testSize === 0) return [part, null];
  const { trainRows, testRows } = splitRows(part.X.rows, part.y, {
    testSize,
    shuffle,
    stratify,
    randomState,
    groups: part.groups,
  });
  return [takePart(part, trainRows), takePart(part, testRows)];
}

/**
 * @param {Part} all
 * @param {{ test: number, validation: number }} sizes
 * @param {Split} split
 */
function dealtParts(all, sizes, split) {
  const [kept, test] = holdOut(all, sizes.test, split);
  const [train, cut] = holdOut(kept, sizes.validation, split);
  return { kept, train, cut, test };
}

/**
 * @param {Part} all
 * @param {NonNullable<Split["rows"]>} rows Each of the numbers up to their count, once.
 */
function listedParts(all, { train, validation, test }) {
  const count = train.length + validation.length + test.length;
  if (count !== all.X.rows) {
    throw invalid(
      "split.rows",
      `lists ${counted(count, "row")}, and the data have ${all.X.rows}. List each row once, or leave out split.rows.`,
    );
  }
  /** @param {number[]} rows */
  const part = (rows) => takePart(all, Int32Array.from(rows));
  return {
    kept: part([...train, ...validation]),
    train: part(train),
    cut: validation.length > 0 ? part(validation) : null,
    test: test.length > 0 ? part(test) : null,
  };
}

/**
 * The sizes that are cut from the main rows. A part that has a table of its own takes none.
 * @param {{ data: Data, split: Split }} experiment
 */
export const cutSizes = ({ data, split }) => ({
  test: data.test ? 0 : split.testSize,
  validation: data.validation ? 0 : split.validationSize,
});

/**
 * @param {Data} data
 * @returns {Parts["truth"]}
 */
export function truthOf(data) {
  const { truth, domain } = generators[data.generator ?? ""] ?? {};
  if (!truth || !domain) return null;
  const [low, high] = domain(data);
  const x = linspace(low, high, TRUTH_POINTS);
  const y = truth(x, data);
  return y ? { X: new Matrix(x.length, 1, x), y } : null;
}

/**
 * @param {Dataset} dataset
 * @param {{ data: Data, split: Split }} experiment
 * @returns {Parts}
 */
export function splitData({ X, y, roleValues, supplied }, { data, split }) {
  const all = { X, y, ...roleValues, rows: range(0, X.rows) };
  const testStart = X.rows - supplied.test;
  const validationStart = testStart - supplied.validation;
  const sizes = cutSizes({ data, split });
  const main = validationStart < X.rows ? takePart(all, range(0, validationStart)) : all;
  const { kept, train, cut, test } = split.rows
    ? listedParts(main, split.rows)
    : dealtParts(main, sizes, split);
  const given = data.validation && takePart(all, range(validationStart, testStart));
  const validation = given ?? cut;
  const development = given ? takePart(all, Int32Array.from([...kept.rows, ...given.rows])) : kept;
  const validates = new Set(validation?.rows);
  return {
    train,
    validation,
    test: data.test ? takePart(all, range(testStart, X.rows)) : test,
    development: validation
      ? { ...development, testFold: development.rows.map((row) => (validates.has(row) ? 0 : -1)) }
      : development,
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
