// A saved model's answers for new rows, from a raw file or from a program's records.
import { collectWarnings, counted, KernelscopeError, show } from "../core/errors.js";
import { toLabels } from "../core/labels.js";
import { Matrix, takeColumns, takeRows } from "../core/matrix.js";
import { other, resolveOptions } from "../core/schema.js";
import { encodeColumns, encodeRows } from "../tables/encode.js";
import { identifyingColumns } from "../tables/profile.js";
import { readTable, readTableFor } from "../tables/read-table.js";
import { recordsToTable } from "../tables/records.js";
import { positiveClassOf } from "../tables/suggest.js";
import { isMissing, levelFinder, listed, nameFinder } from "../tables/table.js";
import { openModel } from "./saved-model.js";
import { answersOf, scoreAnswers } from "./stages/score.js";

/**
 * @import { Warn, Warning } from "../core/errors.js"
 * @import { Label, Labels } from "../core/labels.js"
 * @import { Pipeline } from "../estimators/index.js"
 * @import { Encoding } from "../tables/encode.js"
 * @import { Task } from "../tables/guess-target.js"
 * @import { ReadOptions } from "../tables/options.js"
 * @import { Source } from "../tables/read-table.js"
 * @import { Column, Table } from "../tables/table.js"
 * @import { OpenModel } from "./saved-model.js"
 * @import { Answers } from "./stages/score.js"
 */

/**
 * A model that was saved without column names takes a table's columns as they come.
 * @param {Table} table
 * @param {number} width
 * @returns {Encoding}
 */
function columnsInOrder({ columns }, width) {
  const names = columns.map(({ name }) => name);
  if (names.length === width && columns.every(({ kind }) => kind === "number")) {
    return { features: names.map((name) => ({ name, kind: "number" })), target: "", columns: names };
  }
  throw new KernelscopeError(
    "shape-mismatch",
    `The model has no column names, so the file must hold just its ${counted(width, "column")} of numbers, in ` +
      `order, but it has ${listed(names.map(show))}. A model from "kernelscope run --save-model" has the names.`,
  );
}

/**
 * @param {Matrix} X
 * @param {Encoding} encoding
 * @param {boolean} canFill
 * @param {Warn} warn
 */
function reportGaps({ data, cols }, { features }, canFill, warn) {
  const gaps = features.map(() => 0);
  for (let at = 0; at < data.length; at++) if (Number.isNaN(data[at])) gaps[at % cols]++;
  const places = features.flatMap(({ name }, j) =>
    gaps[j] > 0 ? `${show(name)} (${counted(gaps[j], "row")})` : [],
  );
  if (places.length === 0) return;
  if (canFill)
    return warn("imputed", `Filled in missing values from the training rows, in ${listed(places)}.`);
  throw new KernelscopeError(
    "not-finite",
    `Values are missing in ${listed(places)}. Fill them in, or train the model with a SimpleImputer first.`,
  );
}

/**
 * @param {OpenModel} opened
 * @param {Source} source
 * @param {ReadOptions} [options]
 */
const readTableAs = ({ columns }, source, options) =>
  columns
    ? readTableFor(source, columns, { missing: columns.missing, ...options })
    : readTable(source, options);

/**
 * Reads a raw file as a model's input.
 * @param {OpenModel} opened
 * @param {Source} source
 * @param {ReadOptions} [options]
 */
export async function readRowsFor({ model, columns }, source, options) {
  const table = await readTableAs({ model, columns }, source, options);
  const encoding = columns ?? columnsInOrder(table, model.nFeaturesIn);
  const encoded = encodeRows(table, encoding);
  const { warnings, warn } = collectWarnings();
  reportGaps(encoded.X, encoding, model._acceptsMissing, warn);
  return { table, X: encoded.X, warnings: [...table.warnings, ...encoded.warnings, ...warnings] };
}

/**
 * Some of a file's columns as they were written. As a number, the id 007 would lose its zeros, and a long one its
 * last digits.
 * @param {OpenModel} opened
 * @param {Source} source
 * @param {ReadOptions} options
 * @param {number[]} positions
 * @returns {Promise<Column[]>}
 */
export async function verbatimColumns(opened, source, options, positions) {
  if (positions.length === 0) return [];
  const verbatim = { ...options, stringColumns: positions, missing: [], mergeCase: false };
  const { columns } = await readTableAs(opened, source, verbatim);
  return positions.map((position) => columns[position]);
}

/**
 * The positions of the columns that tell which row is which: those that did in training, and any new one.
 * @param {OpenModel} opened
 * @param {Table} table
 */
export function idPositions({ columns }, table) {
  if (!columns) return [];
  const find = nameFinder(table.columns.map(({ name }) => name));
  const used = new Set([columns.target, ...columns.features.map(({ name }) => name)].map(find));
  const ids = new Set([...(columns.ids ?? []), ...identifyingColumns(table)].map(find));
  return [...ids].filter((position) => position >= 0 && !used.has(position)).sort((a, b) => a - b);
}

/**
 * The weights of some rows, if the model was trained with weights and the table has that column.
 * @param {Column | undefined} column
 * @param {number[]} rows
 * @param {import("../core/errors.js").Warn} warn
 */
function weightsAt(column, rows, warn) {
  if (!column) return undefined;
  const weights = Float64Array.from(rows, (row) => (column.kind === "number" ? column.values[row] : NaN));
  if (weights.every((weight) => weight >= 0) && weights.some(Boolean)) return weights;
  warn(
    "unusable-weights",
    `The scores are not weighted: ${show(column.name)} needs a number of at least 0 in every row, and one above 0.`,
  );
  return undefined;
}

/**
 * How well the model does on those rows of a table that have the target.
 * @param {OpenModel} opened
 * @param {Table} table
 * @param {Matrix} X The table's rows.
 * @param {(X: Matrix) => Answers} [answer]
 * @returns Null if none has, or the model predicts no target.
 */
export function scoreRows({ model, columns }, table, X, answer = (rows) => answersOf(model, rows)) {
  const find = nameFinder(table.columns.map(({ name }) => name));
  const target = columns && table.columns[find(columns.target)];
  if (!target || !["classifier", "regressor"].includes(model._role)) return null;
  const classes = model._role === "classifier" ? [...model.classes] : null;
  const findClass = levelFinder(classes ?? []);
  /** @type {(Label | null)[]} */
  const truths = [...target.values].map((value) => {
    if (isMissing(value)) return null;
    const label = classes?.[findClass(value)] ?? value;
    if (typeof classes?.[0] === "string") return String(label);
    return typeof label === "number" ? label : null;
  });
  const rows = truths.flatMap((truth, row) => (truth === null ? [] : row));
  if (rows.length === 0) return null;
  const y = toLabels(rows.map((row) => truths[row]));
  const { warnings, warn } = collectWarnings();
  const strangers = classes
    ? [...new Set(/** @type {Iterable<Label>} */ (y))].filter((label) => findClass(label) < 0)
    : [];
  if (strangers.length > 0) {
    warn(
      "unseen-class",
      `Column ${show(target.name)} holds ${listed(strangers.map(show))}, not seen in training; those rows count as wrong.`,
    );
  }
  /** @type {Task} */
  const task = classes ? "classification" : "regression";
  const positiveClass = columns.positiveClass ?? positiveClassOf(classes, null);
  const named = columns.roles?.weight;
  const column = typeof named === "string" ? table.columns[find(named)] : undefined;
  const weights = weightsAt(column, rows, warn);
  const scores = scoreAnswers(y, answer(takeRows(X, rows)), { task, positiveClass }, weights);
  return {
    target: target.name,
    weight: weights && column?.name,
    task,
    positiveClass,
    rows: rows.length,
    scores,
    warnings,
  };
}

/**
 * What a table of results shows first: the predictions, or else each component.
 * @param {Pipeline} model
 * @param {Answers} answers
 * @param {string} name Of the predictions.
 * @returns {{ name: string, values: ArrayLike<Label> }[]}
 */
export const answerColumns = (model, { predicted, components }, name) =>
  components
    ? /** @type {string[]} */ (model._last._featureNames([])).map((own, k) => ({
        name: own,
        values: takeColumns(components, [k]).data,
      }))
    : [{ name, values: predicted }];

/**
 * A program's records as a model's input.
 * @param {OpenModel} opened
 * @param {unknown} records
 */
export function recordRowsFor({ model, columns }, records) {
  if (!columns) {
    throw new KernelscopeError(
      "not-supported",
      "This model has no column names. Give what an experiment's saveModel() returned, or predict on rows of " +
        "numbers with modelFromJSON(saved).predict(X).",
    );
  }
  const { warnings, warn } = collectWarnings();
  const table = recordsToTable(records, columns.features, columns.missing);
  const X = encodeColumns(table.columns, columns.features, warn);
  reportGaps(X, columns, model._acceptsMissing, warn);
  return { X, warnings };
}

/**
 * @param {Pipeline} model
 * @param {Matrix} X It may have no rows.
 */
function outputOf(model, X) {
  if (model._role === "transformer")
    return X.rows > 0 ? model.transform(X) : new Matrix(0, model._last._featureNames([]).length);
  if (X.rows > 0) return model.predict(X);
  return model._role === "classifier" ? model.classes.slice(0, 0) : new Float64Array(0);
}

const recordOptions = {
  onWarning: other({
    default: /** @type {((warning: Warning) => void) | null} */ (null),
    help: "Is told of each gap that was filled in, and of each label that training never saw.",
    expected: "a function",
    accepts: (value) => value === null || typeof value === "function",
  }),
};

/**
 * A saved model's prediction for each record, such as `{ age: 31, region: "north" }`. One that ends in KernelPCA gives
 * a Matrix of components.
 * @template {Labels | Matrix} [Result=Labels]
 * @param {unknown} saved What an experiment's `saveModel()` returned, or its JSON text.
 * @param {readonly object[]} records Keyed by column name. Other keys are ignored; null is a missing value.
 * @param {{ onWarning?: (warning: Warning) => void }} [options]
 * @returns {Result}
 */
export function predictRecords(saved, records, options) {
  const { onWarning } = resolveOptions("predictRecords", recordOptions, options);
  const opened = openModel(saved);
  const { X, warnings } = recordRowsFor(opened, records);
  for (const warning of warnings) onWarning?.(warning);
  return /** @type {Result} */ (outputOf(opened.model, X));
}
