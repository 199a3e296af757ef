// From an experiment's `data` to rows that a model can learn from.
import { readFile as readFromDisk } from "#read-file";
import { counted, KernelscopeError, show } from "../../core/errors.js";
import { classesOf } from "../../core/labels.js";
import { Matrix, takeColumns } from "../../core/matrix.js";
import { RandomState } from "../../core/random-state.js";
import { generators } from "../../data/generators.js";
import { loadDataset } from "../../data/index.js";
import { inlineToTable } from "../../tables/inline.js";
import { READ_OPTIONS } from "../../tables/options.js";
import { tableToProblem } from "../../tables/problem.js";
import { readTable } from "../../tables/read-table.js";
import { CHOICES, positiveClassOf } from "../../tables/suggest.js";
import { columnFinder } from "../../tables/table.js";
import { invalid } from "../format/check.js";
import { LIMITS } from "../limits.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Label, Labels } from "../../core/labels.js"
 * @import { Encoding } from "../../tables/encode.js"
 * @import { Source } from "../../tables/read-table.js"
 * @import { Table } from "../../tables/table.js"
 * @import { Data } from "../format/data.js"
 * @import { Task } from "../format/steps.js"
 */

/**
 * @typedef {object} Dataset
 * @property {string} title
 * @property {Matrix} X A category is its index among the sorted levels; NaN is missing.
 * @property {Labels} y
 * @property {Task} task
 * @property {Label[] | null} classes Sorted; null for regression.
 * @property {Label | null} positiveClass Null unless there are two classes or one was chosen.
 * @property {Encoding & { missing?: readonly (string | number)[] }} encoding The name and kind of each column of X,
 *   the target's name, and the file's own spellings of a missing value.
 * @property {boolean} hasMissing
 * @property {Warning[]} warnings
 *
 * @typedef {object} LoadOptions
 * @property {string | URL} [baseDir] The folder that `data.file` is relative to.
 * @property {(path: string) => Source | Promise<Source>} [readFile] Supplies `data.file`, in place of the disk.
 *
 * @typedef {Pick<Dataset, "title" | "X" | "y" | "positiveClass" | "encoding" | "warnings">} Loaded
 */

/**
 * The settings in `data` that belong to a schema.
 * @param {Data} data
 * @param {object} schema
 * @returns {Record<string, any>}
 */
export const settingsFor = (data, schema) =>
  Object.fromEntries(Object.keys(schema).map((name) => [name, data[name]]));

/** @param {Data} data Of a generator. */
export function draw(data) {
  const { make, schema } = generators[data.generator ?? ""];
  return make(settingsFor(data, schema));
}

/**
 * The settings of a second sample from the same distribution.
 * @param {Data} data Of a generator.
 * @param {{ randomState: number }} fresh
 * @returns {Data}
 */
export function freshData(data, { randomState }) {
  if (typeof data.centers !== "number") return { ...data, randomState };
  // Blobs draw their centres first, so another seed alone would move them.
  const [low, high] = data.centerBox;
  const drawn = new RandomState(data.randomState).uniform(low, high, data.centers * data.nFeatures);
  return { ...data, centers: new Matrix(data.centers, data.nFeatures, drawn).toArray(), randomState };
}

/** @param {Data} data */
function generated(data) {
  const { title, task } = generators[data.generator ?? ""];
  const { X, y } = draw(data);
  return {
    title,
    task,
    X,
    y,
    featureNames: Array.from({ length: X.cols }, (_, j) => `x${j}`),
    targetName: "y",
  };
}

/**
 * @param {Data} data
 * @returns {Loaded}
 */
function fromBuiltIn(data) {
  const { title, task, X, y, featureNames, targetName } = data.dataset
    ? loadDataset(data.dataset)
    : generated(data);
  if (data.task === "regression" && Array.isArray(y)) {
    throw invalid(
      "data",
      `is ${title}, with classes such as ${show(y[0])}. Choose a classifier, such as SVC.`,
    );
  }
  const find = columnFinder(featureNames);
  /** @type {number[]} */
  const chosen = [
    ...new Set(
      /** @type {string[]} */ (data.features ?? featureNames).map((name) => find(name, "data.features")),
    ),
  ];
  if (chosen.length === 0) throw invalid("data.features", "is empty. Name at least one column.");
  const message = `${title} has classes, which a regressor treats as amounts. To predict classes, choose a classifier.`;
  return {
    title,
    X: data.features ? takeColumns(X, chosen) : X,
    y,
    positiveClass: positiveClassOf(data.task === "regression" ? null : [...classesOf(y)], data.positiveClass),
    encoding: {
      features: chosen.map((j) => ({ name: featureNames[j], kind: "number" })),
      target: targetName,
      columns: [...featureNames, targetName],
    },
    warnings: task === data.task ? [] : [{ code: "classes-as-amounts", message }],
  };
}

/**
 * @param {Table} table
 * @param {Data} data
 * @returns {Loaded}
 */
function fromTable(table, data) {
  const { X, y, positiveClass, encoding, warnings } = tableToProblem(table, settingsFor(data, CHOICES));
  return {
    title: data.file ?? "Table",
    X,
    y,
    positiveClass,
    encoding: data.missing ? { ...encoding, missing: data.missing } : encoding,
    warnings: [...table.warnings, ...warnings],
  };
}

/**
 * @param {Data} data
 * @param {Loaded} loaded
 * @returns {Dataset}
 */
function describe({ task }, loaded) {
  const classes = task === "classification" ? [...classesOf(loaded.y)] : null;
  if (classes && classes.length > LIMITS.classes) {
    throw new KernelscopeError(
      "too-many-classes",
      `The target ${show(loaded.encoding.target)} has ${counted(classes.length, "different value")}, and the limit ` +
        `is ${LIMITS.classes} classes. To predict an amount, choose a regressor, such as Ridge or SVR.`,
    );
  }
  return { ...loaded, task, classes, hasMissing: loaded.X.data.some(Number.isNaN) };
}

/**
 * @param {Table} table
 * @param {Data} data Normalised.
 */
export const datasetFromTable = (table, data) => describe(data, fromTable(table, data));

/**
 * Loads any source but a file, at once.
 * @param {Data} data Normalised.
 */
export const loadDataSync = (data) =>
  data.table ? datasetFromTable(inlineToTable(data.table), data) : describe(data, fromBuiltIn(data));

/**
 * @param {Data} data Normalised.
 * @param {LoadOptions} [options]
 * @returns {Promise<Dataset>}
 */
export async function loadData(data, { baseDir, readFile } = {}) {
  if (!data.file) return loadDataSync(data);
  const source = await (readFile ? readFile(data.file) : readFromDisk(data.file, baseDir));
  return datasetFromTable(await readTable(source, settingsFor(data, READ_OPTIONS)), data);
}
