import * as v from "valibot";
import { counted } from "../../core/errors.js";
import { datasets } from "../../data/datasets.js";
import { generators } from "../../data/generators.js";
import { LIMITS as TABLE } from "../../tables/limits.js";
import { READ_OPTIONS } from "../../tables/options.js";
import { CHOICES } from "../../tables/suggest.js";
import { entriesOf, invalid, oneOf, parse, record, section, text } from "./check.js";

/**
 * @import { InlineTable } from "../../tables/inline.js"
 * @import { Task } from "./steps.js"
 * @typedef {{ dataset?: string, generator?: string, file?: string, table?: InlineTable, task: Task,
 *   positiveClass: string | number | boolean | null, [option: string]: any }} Data Exactly one source is present.
 */

const SOURCES = /** @type {const} */ (["dataset", "generator", "file", "table"]);
const EXPECTED = 'an object such as { "dataset": "iris" } or { "file": "data.csv", "target": "species" }';

const { task, positiveClass, features } = CHOICES;
const tableEntries = {
  columns: v.array(text, "a list of column names"),
  // The cells are checked as the table is loaded: a page normalises at every move of a slider.
  rows: v.custom(Array.isArray, "a list of rows"),
  skippedRows: v.optional(v.custom(Array.isArray, "a list of row numbers")),
};

/**
 * The settings of one kind of source.
 * @param {(typeof SOURCES)[number] | undefined} source
 * @param {Record<string, unknown>} given
 * @param {string} path
 * @returns {v.ObjectEntries}
 */
function entriesFor(source, given, path) {
  switch (source) {
    case "dataset":
      oneOf(`${path}.dataset`, given.dataset, Object.keys(datasets));
      return { dataset: text, ...entriesOf({ task, positiveClass, features }) };
    case "generator": {
      const { schema } = generators[oneOf(`${path}.generator`, given.generator, Object.keys(generators))];
      return { generator: text, ...entriesOf({ ...schema, task, positiveClass }) };
    }
    case "file":
      return {
        file: v.pipe(text, v.nonEmpty("a file's path")),
        ...entriesOf({ ...CHOICES, ...READ_OPTIONS }),
      };
    case "table":
      section(`${path}.table`, tableEntries, given.table);
      return { table: v.unknown(), ...entriesOf(CHOICES) };
    default:
      return Object.fromEntries(
        [...SOURCES, ...Object.keys(CHOICES)].map((name) => [name, v.optional(v.unknown())]),
      );
  }
}

/**
 * Generated data keep to the limits of a table.
 * @param {Data} data
 * @param {string} path
 */
function checkSize({ nSamples, nFeatures = 2, centers = 1 }, path) {
  const width = centers[0]?.length ?? nFeatures;
  const cells = Math.max(nSamples, centers.length ?? centers) * width;
  if (nSamples <= TABLE.rows && width <= TABLE.columns && cells <= TABLE.cells) return;
  throw invalid(
    path,
    `has ${counted(nSamples, "row")} of ${counted(width, "feature")}, and the limits are ${counted(TABLE.rows, "row")}, ` +
      `${counted(TABLE.columns, "column")} and ${counted(TABLE.cells, "cell")}. Generate less.`,
  );
}

/**
 * @param {unknown} value
 * @param {{ task?: Task, path?: string }} [context] `task` is the model's, and the default.
 * @returns {Data}
 */
export function normalizeData(value, { task = "classification", path = "data" } = {}) {
  const given = parse(path, record(EXPECTED), value);
  const [source, second] = SOURCES.filter((name) => given[name] !== undefined);
  if (second) throw invalid(path, `has both "${source}" and "${second}". Keep one of the two.`);
  const data = /** @type {Data} */ (section(path, entriesFor(source, given, path), given));
  if (!source)
    throw invalid(path, 'names no source. Give it a "dataset", a "generator", a "file" or a "table".');
  if (data.generator) checkSize(data, path);
  const builtIn = datasets[data.dataset ?? ""] ?? generators[data.generator ?? ""];
  const holdsAmounts = builtIn?.task === "regression";
  if (holdsAmounts && data.task === "classification") {
    throw invalid(
      `${path}.task`,
      `is "classification", but ${builtIn.title} has amounts to predict. Leave it out.`,
    );
  }
  return { ...data, task: holdsAmounts ? "regression" : (data.task ?? task) };
}
