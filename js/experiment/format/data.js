import * as v from "valibot";
import { counted } from "../../core/errors.js";
import { datasets } from "../../data/datasets.js";
import { generators } from "../../data/generators.js";
import { LIMITS as TABLE } from "../../tables/limits.js";
import { READ_OPTIONS } from "../../tables/options.js";
import { HELD_OUT } from "../../tables/problem.js";
import { ROLE_NAMES } from "../../tables/roles.js";
import { CHOICES } from "../../tables/suggest.js";
import { checkTogether, entriesOf, invalid, oneOf, parse, record, section, text } from "./check.js";

/**
 * @import { InlineTable } from "../../tables/inline.js"
 * @import { Task } from "./steps.js"
 * @typedef {{ file?: string, table?: InlineTable, [readOption: string]: any }} Supplied A file or a table.
 * @typedef {{ dataset?: string, generator?: string, file?: string, table?: InlineTable, task: Task | null,
 *   validation?: Supplied, test?: Supplied, positiveClass: string | number | boolean | null, [option: string]: any }} Data Exactly one source is present,
 *   unless a figure has no data. A null `task` is left to the table, since no model predicts its target. With
 *   `target: false` it has none.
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

const file = v.pipe(text, v.nonEmpty("a file's path"));
const heldOutEntries = Object.fromEntries(HELD_OUT.map((part) => [part, v.optional(v.unknown())]));

/** The `data` of a figure that has none. @type {Data} */
export const NO_DATA = Object.freeze({ task: null, positiveClass: null });

/** @param {Partial<Data>} data */
export const hasSource = (data) => SOURCES.some((name) => data[name] !== undefined);

/**
 * The settings in `data` that belong to a schema.
 * @param {Data} data
 * @param {object} schema
 * @returns {Record<string, any>}
 */
export const settingsFor = (data, schema) =>
  Object.fromEntries(Object.keys(schema).map((name) => [name, data[name]]));

/**
 * The files that `data` names, each with the key that names it.
 * @param {Partial<Data> | undefined} data
 * @returns {{ part: "main" | "validation" | "test", key: string, file: string }[]}
 */
export const filesOf = (data) =>
  /** @type {const} */ (["main", ...HELD_OUT]).flatMap((part) => {
    const file = (part === "main" ? data : data?.[part])?.file;
    return file ? { part, key: part === "main" ? "file" : `${part}.file`, file } : [];
  });

/**
 * The source of the validation or the test rows. Reading options that it leaves out stay out, to be inherited.
 * @param {unknown} value
 * @param {string} path
 * @returns {Supplied}
 */
function normalizeSupplied(value, path) {
  const given = parse(path, record('an object such as { "file": "test.csv" }'), value);
  if (given.table !== undefined) {
    if (given.file !== undefined) throw invalid(path, 'has both "file" and "table". Keep one of the two.');
    section(`${path}.table`, tableEntries, given.table);
    return /** @type {Supplied} */ (section(path, { table: v.unknown() }, given));
  }
  const all = section(path, { file, ...entriesOf(READ_OPTIONS) }, given);
  return Object.fromEntries(Object.entries(all).filter(([name]) => given[name] !== undefined));
}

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
        file,
        ...entriesOf({ ...CHOICES, ...READ_OPTIONS }),
        ...heldOutEntries,
      };
    case "table":
      section(`${path}.table`, tableEntries, given.table);
      return { table: v.unknown(), ...entriesOf(CHOICES), ...heldOutEntries };
    default:
      return Object.fromEntries(
        [...SOURCES, ...HELD_OUT, ...Object.keys(CHOICES)].map((name) => [name, v.optional(v.unknown())]),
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
    {
      values: {
        cause: "too-much-data",
        most: { rows: TABLE.rows, columns: TABLE.columns, cells: TABLE.cells },
      },
    },
  );
}

/**
 * @param {unknown} value
 * @param {{ task?: Task | null, path?: string }} [context] `task` is the model's, if it has one, and the default.
 * @returns {Data}
 */
export function normalizeData(value, { task = "classification", path = "data" } = {}) {
  const given = parse(path, record(EXPECTED), value);
  const [source, second] = SOURCES.filter((name) => given[name] !== undefined);
  if (second) throw invalid(path, `has both "${source}" and "${second}". Keep one of the two.`);
  const optional = [...HELD_OUT, ...ROLE_NAMES];
  const misplaced =
    (source === "dataset" || source === "generator") && optional.find((name) => name in given);
  if (misplaced)
    throw invalid(`${path}.${misplaced}`, `goes with a "file" or a "table", not a "${source}". Remove it.`);
  const data = /** @type {Data} */ (section(path, entriesFor(source, given, path), given));
  if (!source)
    throw invalid(path, 'names no source. Give it a "dataset", a "generator", a "file" or a "table".');
  // Few experiments have these, so they are not written out as null.
  for (const name of optional) if ((data[name] ?? null) === null) delete data[name];
  for (const part of HELD_OUT)
    if (part in data) data[part] = normalizeSupplied(data[part], `${path}.${part}`);
  if (data.generator) {
    checkSize(data, path);
    checkTogether(path, generators[data.generator].schema, data);
  }
  if (data.target === false) return { ...data, task: null, positiveClass: null };
  const builtIn = datasets[data.dataset ?? ""] ?? generators[data.generator ?? ""];
  const holdsAmounts = builtIn?.task === "regression";
  if (holdsAmounts && data.task === "classification") {
    throw invalid(
      `${path}.task`,
      `is "classification", but ${builtIn.title} has amounts to predict. Leave it out.`,
    );
  }
  return { ...data, task: holdsAmounts ? "regression" : (data.task ?? task ?? builtIn?.task ?? null) };
}
