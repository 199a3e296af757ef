// A lesson's figure blocks: checked, with their data files put inside, and run if asked.
import { KernelscopeError } from "../../core/errors.js";
import { optionWarnings } from "../../experiment/format/chart-options.js";
import { invalid, pathTo } from "../../experiment/format/check.js";
import { filesOf, hasSource, settingsFor } from "../../experiment/format/data.js";
import { normalizeFigure } from "../../experiment/format/figure.js";
import { expandVariants, parseJson } from "../../experiment/format/index.js";
import { runExperiment } from "../../experiment/run.js";
import { loadData } from "../../experiment/stages/load.js";
import { requirementWarnings } from "../../experiment/stages/requirements.js";
import { loadTables } from "../../experiment/stages/tables.js";
import { tableToInline } from "../../tables/inline.js";
import { CHOICES, columnsInUse, suggestProblem } from "../../tables/suggest.js";
import { nameFinder } from "../../tables/table.js";
import { jsonLines } from "./json-lines.js";

/**
 * @import { Data } from "../../experiment/format/data.js"
 * @import { InlineTable } from "../../tables/inline.js"
 * @import { Table } from "../../tables/table.js"
 * @import { Context, Report } from "./compile.js"
 */

/**
 * The files' rows in their place. Only the columns in use are published: the others may be names or ids.
 * @param {Data} data
 * @param {string} folder
 * @param {InlineTable[]} tables Gains each table, unless it has it; a `table` becomes its position there.
 */
async function withRows(data, folder, tables) {
  const { main, ...heldOut } = await loadTables(data, { baseDir: folder });
  const suggestion = suggestProblem(main, settingsFor(data, CHOICES));
  /** @param {Table} table */
  const stored = (table) => {
    const used = new Set(columnsInUse(suggestion).map(nameFinder(table.columns.map(({ name }) => name))));
    const inline = tableToInline({ ...table, columns: table.columns.filter((_, j) => used.has(j)) });
    const text = JSON.stringify(inline);
    const known = tables.findIndex((other) => JSON.stringify(other) === text);
    return { table: known >= 0 ? known : tables.push(inline) - 1 };
  };
  const { target, features, categorical, positiveClass, roles } = suggestion;
  return {
    ...stored(main),
    ...Object.fromEntries(Object.entries(heldOut).map(([part, table]) => [part, stored(table)])),
    task: suggestion.task,
    target,
    features,
    categorical,
    positiveClass,
    ...roles,
  };
}

/**
 * @param {unknown} error
 * @param {string} path Of the `data` that it concerns.
 */
function blame(error, path) {
  if (!(error instanceof KernelscopeError)) return error;
  const rest = /^data\b/.test(error.message) ? error.message.slice("data".length) : `: ${error.message}`;
  return new KernelscopeError(error.code, path + rest, { cause: error });
}

/**
 * The figure's own result and then its variants'. One that has no model has nothing to check.
 * @param {unknown} given
 * @param {import("../../experiment/format/index.js").Experiment} figure
 * @param {string} baseDir
 * @returns {Promise<{ checks: import("../../experiment/checks.js").Check[] }[]>}
 */
async function resultsOf(given, figure, baseDir) {
  const all = [{ ...figure, variants: [] }, ...expandVariants(figure)];
  if (all.every(({ steps }) => steps.length > 0)) {
    const result = await runExperiment(given, { baseDir });
    return [result, ...result.variants];
  }
  return Promise.all(
    all.map((one) => (one.steps.length > 0 ? runExperiment(one, { baseDir }) : { checks: [] })),
  );
}

/**
 * @param {string} json
 * @param {Context} context
 * @param {Report} report Takes lines counted from the block's first.
 * @returns {Promise<object | undefined>} The experiment as the page gets it; nothing after a mistake.
 */
export async function compileFigure(json, { folder, kinds, tables, runs }, report) {
  const { lineOf, repeated } = jsonLines(json);
  try {
    const given = /** @type {Record<string, any>} */ (parseJson(json));
    if (repeated) throw invalid(repeated, "is given twice. Keep one of the two.");
    const experiment = normalizeFigure(given, kinds);
    const warn = (/** @type {string} */ message) => report("warning", message, lineOf(message));
    optionWarnings(experiment, kinds).forEach(warn);
    const sources = [experiment, ...experiment.variants].map((one, i) => ({
      data: one.data,
      path: i === 0 ? "data" : `variants[${i - 1}].data`,
    }));
    /** @type {object[]} */
    const inlined = [];
    for (const { data, path } of sources) {
      try {
        const { warnings = [] } = data && hasSource(data) ? await loadData(data, { baseDir: folder }) : {};
        for (const { message } of warnings) report("warning", message, lineOf(path));
        inlined.push(data && filesOf(data).length > 0 ? { data: await withRows(data, folder, tables) } : {});
      } catch (error) {
        throw blame(error, path);
      }
    }
    if (runs) {
      (await requirementWarnings(experiment, kinds, { baseDir: folder })).forEach(warn);
      for (const [i, { checks }] of (await resultsOf(given, experiment, folder)).entries()) {
        const owner = i === 0 ? "expect" : `variants[${i - 1}].expect`;
        for (const { passed, path, message } of checks) {
          if (!passed) report("unmet", message, lineOf(pathTo(owner, path)));
        }
      }
    }
    // What a figure expects stays behind, so that no result is stored in the page.
    const [own, ...variants] = [given, ...(given.variants ?? [])].map((one, i) => ({
      ...one,
      ...inlined[i],
      expect: undefined,
    }));
    return { ...own, variants };
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    const message = error.message.replace(/^(This is not valid JSON) on line \d+/, "$1");
    report("error", message, lineOf(error.message));
    return undefined;
  }
}
