// A saved model with `columns`, which say how the columns of a raw file become its input.
import { collectWarnings, counted, KernelscopeError, show } from "../core/errors.js";
import { isRecord } from "../core/input.js";
import { damaged } from "../core/state.js";
import { Pipeline, SimpleImputer } from "../estimators/index.js";
import { modelFromJSON } from "../saving/model-from-json.js";
import { checkEncoding, encodeRows } from "../tables/encode.js";
import { readTable, readTableFor } from "../tables/read-table.js";
import { listed } from "../tables/table.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Encoding } from "../tables/encode.js"
 * @import { ReadOptions } from "../tables/options.js"
 * @import { Source } from "../tables/read-table.js"
 * @import { Table } from "../tables/table.js"
 * @import { Dataset } from "./stages/load.js"
 * @import { Parts } from "./stages/split.js"
 * @typedef {{ model: Pipeline, columns: Dataset["encoding"] | null }} OpenModel
 */

/**
 * @param {Pipeline} model
 * @param {Dataset} dataset
 * @param {Pick<Parts, "train">} parts What it was fitted on.
 */
export function savedModel(model, { encoding }, { train }) {
  // New rows can have gaps where the training rows had none.
  const imputer = model._acceptsMissing ? [] : [new SimpleImputer({ strategy: "median" }).fit(train.X)];
  const whole = new Pipeline([...imputer, ...model.steps]);
  whole.warnings = model.warnings;
  return { ...whole.toJSON(), columns: encoding };
}

/**
 * @param {unknown} saved From `savedModel`, or from any model's `toJSON`.
 * @returns {OpenModel}
 */
export function openModel(saved) {
  if (isRecord(saved) && "kernelscope" in saved) {
    throw new KernelscopeError(
      "invalid-input",
      'This is an experiment, not a model. Make its model with "kernelscope run FILE --save-model MODEL.json".',
    );
  }
  const restored = /** @type {any} */ (modelFromJSON(saved));
  const model = restored.bestEstimator ?? restored;
  const { columns } = /** @type {{ columns?: unknown }} */ (saved);
  const opened = {
    model: model instanceof Pipeline ? model : new Pipeline([model]),
    columns: columns === undefined ? null : checkEncoding(columns),
  };
  if (opened.columns && opened.columns.features.length !== model.nFeaturesIn) {
    throw damaged(
      `it lists ${counted(opened.columns.features.length, "feature")}, but takes ${model.nFeaturesIn}`,
    );
  }
  return opened;
}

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
export const readTableAs = ({ columns }, source, options) =>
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
