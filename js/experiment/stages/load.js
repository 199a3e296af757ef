// From an experiment's `data` to rows that a model can learn from.
import { counted, KernelscopeError, show } from "../../core/errors.js";
import { classesOf } from "../../core/labels.js";
import { Matrix, takeColumns } from "../../core/matrix.js";
import { RandomState } from "../../core/random-state.js";
import { datasets } from "../../data/datasets.js";
import { generators } from "../../data/generators.js";
import { loadDataset } from "../../data/index.js";
import { tableToProblem } from "../../tables/problem.js";
import { CHOICES, positiveClassOf } from "../../tables/suggest.js";
import { columnFinder } from "../../tables/table.js";
import { invalid } from "../format/check.js";
import { filesOf, settingsFor } from "../format/data.js";
import { LIMITS } from "../limits.js";
import { inlineTables, loadTables } from "./tables.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Label, Labels } from "../../core/labels.js"
 * @import { Encoding } from "../../tables/encode.js"
 * @import { RoleValues } from "../../tables/roles.js"
 * @import { Data } from "../format/data.js"
 * @import { Task } from "../format/steps.js"
 * @import { Tables } from "./tables.js"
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
 * @property {RoleValues} roleValues
 * @property {Int32Array | null} tableRows For each row, its row in the table that it came from, if it did.
 * @property {{ validation: number, test: number }} supplied How many rows came in a table of their own. They are
 *   the last, in this order.
 * @property {boolean} hasMissing
 * @property {import("../../data/datasets.js").PictureForm} [picture] If each row is one.
 * @property {Warning[]} warnings
 *
 * @typedef {import("./tables.js").LoadOptions} LoadOptions
 * @typedef {Omit<Dataset, "classes" | "hasMissing">} Loaded
 */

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
    task: data.task ?? task,
    X: data.features ? takeColumns(X, chosen) : X,
    y,
    positiveClass: positiveClassOf(data.task === "regression" ? null : [...classesOf(y)], data.positiveClass),
    encoding: {
      features: chosen.map((j) => ({ name: featureNames[j], kind: "number" })),
      target: targetName,
      columns: [...featureNames, targetName],
    },
    picture: data.features ? undefined : datasets[data.dataset ?? ""]?.picture,
    roleValues: {},
    tableRows: null,
    supplied: { validation: 0, test: 0 },
    warnings: task === data.task ? [] : [{ code: "classes-as-amounts", message }],
  };
}

/**
 * @param {Tables} tables
 * @param {Data} data
 * @returns {Loaded}
 */
function fromTables({ main, ...heldOut }, data) {
  const { X, y, task, positiveClass, encoding, roleValues, rows, supplied, warnings } = tableToProblem(
    main,
    settingsFor(data, CHOICES),
    heldOut,
  );
  return {
    title: data.file ?? "Table",
    task,
    X,
    y,
    positiveClass,
    encoding: data.missing ? { ...encoding, missing: data.missing } : encoding,
    roleValues,
    tableRows: rows,
    supplied,
    warnings: [...main.warnings, ...warnings],
  };
}

/**
 * @param {Loaded} loaded
 * @returns {Dataset}
 */
function describe(loaded) {
  const classes = loaded.task === "classification" ? [...classesOf(loaded.y)] : null;
  if (classes && classes.length > LIMITS.classes) {
    throw new KernelscopeError(
      "too-many-classes",
      `The target ${show(loaded.encoding.target)} has ${counted(classes.length, "different value")}, and the limit ` +
        `is ${LIMITS.classes} classes. To predict an amount, choose a regressor, such as Ridge or SVR.`,
      { values: { classes: classes.length, most: LIMITS.classes } },
    );
  }
  return { ...loaded, classes, hasMissing: loaded.X.data.some(Number.isNaN) };
}

/**
 * Loads data at once, so it reads no file.
 * @param {Data} data Normalised.
 * @param {Partial<Tables>} [read] The table of each file that `data` names.
 */
export function loadDataSync(data, read = {}) {
  if (data.dataset || data.generator) return describe(fromBuiltIn(data));
  const tables = /** @type {Tables} */ ({ ...read, ...inlineTables(data) });
  return describe(fromTables(tables, data));
}

/**
 * @param {Data} data Normalised.
 * @param {LoadOptions} [options]
 * @returns {Promise<Dataset>}
 */
export const loadData = async (data, options) =>
  filesOf(data).length === 0
    ? loadDataSync(data)
    : describe(fromTables(await loadTables(data, options), data));
