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
import { sourceOf, withoutTestRows } from "./held-back.js";
import { jsonLines } from "./json-lines.js";
import { publishedView, runScenes } from "./scenes.js";

/**
 * @import { Data } from "../../experiment/format/data.js"
 * @import { Experiment } from "../../experiment/format/index.js"
 * @import { Table } from "../../tables/table.js"
 * @import { Context } from "./compile.js"
 * @import { Report, Severity } from "./mistakes.js"
 *
 * @typedef {(severity: Severity, message: string, path: string) => void} ReportAt At a path in the figure's JSON.
 */

/**
 * The files' rows in their place. Only the columns in use are published: the others may be names or ids.
 * @param {Data} data
 * @param {Context} context Its `tables` gain each table that they lack; a `table` becomes its position there.
 * @param {(part: string, rowCount: number) => number[] | undefined} rowsOf Those to publish, unless all are.
 */
async function withRows(data, { folder, tables }, rowsOf) {
  const loaded = await loadTables(data, { baseDir: folder });
  const suggestion = suggestProblem(loaded.main, settingsFor(data, CHOICES));
  /** @param {[part: string, table: Table]} entry */
  const stored = ([part, table]) => {
    const used = new Set(columnsInUse(suggestion).map(nameFinder(table.columns.map(({ name }) => name))));
    const inline = tableToInline({ ...table, columns: table.columns.filter((_, j) => used.has(j)) });
    inline.rows = rowsOf(part, table.rowCount)?.map((row) => inline.rows[row]) ?? inline.rows;
    if (inline.rows.length === 0) return [];
    const text = JSON.stringify(inline);
    const known = tables.findIndex((other) => JSON.stringify(other) === text);
    return [[part, { table: known >= 0 ? known : tables.push(inline) - 1 }]];
  };
  const { main, ...heldOut } = Object.fromEntries(Object.entries(loaded).flatMap(stored));
  const { target, features, categorical, positiveClass, roles } = suggestion;
  return {
    ...main,
    ...heldOut,
    task: suggestion.task,
    target,
    features,
    categorical,
    positiveClass,
    ...roles,
  };
}

/**
 * An assignment's `data` and `split`. A task's test rows are left out, and so are others unless the figure shows them.
 * @param {import("../../experiment/format/index.js").Single} experiment With a file or a table.
 * @param {Context} context
 * @param {boolean} isTask
 * @param {(message: string) => void} refuse
 */
async function forAssignment(experiment, context, isTask, refuse) {
  const { data, view } = experiment;
  const { folder, heldBack } = context;
  const hides = isTask || view.sealed !== false;
  const { kept, cut, split } = withoutTestRows(experiment, await loadData(data, { baseDir: folder }));
  /** @type {(part: string, rowCount: number) => number[]} */
  const rowsOf = (part, rowCount) => {
    const source = sourceOf(part === "main" ? data : data[part], folder);
    const all = Array.from({ length: rowCount }, (_, row) => row);
    const [shown, held] = (hides && { main: [kept, cut], test: [[], all] }[part]) || [all, []];
    heldBack?.publish({ source, rows: shown }, refuse);
    if (isTask) heldBack?.hold({ source, rows: held });
    return shown;
  };
  return { data: await withRows(data, context, rowsOf), split: hides ? split : experiment.split, hides };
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
 * @param {Experiment} figure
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
 * The sections that the page gets in place of those that name a file: the figure's own, and then each variant's.
 * @param {Experiment} experiment
 * @param {Context} context
 * @param {ReportAt} report
 * @param {boolean} isTask
 */
async function publishedData(experiment, context, report, isTask) {
  const { folder, heldBack } = context;
  const wholes = [experiment, ...expandVariants(experiment)];
  /** @type {object[]} */
  const sections = [];
  let holdsBackTest = false;
  for (const [i, { data }] of [experiment, ...experiment.variants].entries()) {
    const path = i === 0 ? "data" : `variants[${i - 1}].data`;
    try {
      const { warnings = [] } = data && hasSource(data) ? await loadData(data, { baseDir: folder }) : {};
      for (const { message } of warnings) report("warning", message, path);
      const whole = wholes[i];
      const inherits = i > 0 && !data && whole.split === experiment.split;
      if (heldBack && !inherits && (whole.data.file || whole.data.table)) {
        const refuse = (/** @type {string} */ message) => report("error", message, path);
        const { hides, ...own } = await forAssignment(whole, context, isTask, refuse);
        holdsBackTest ||= hides;
        sections.push(own);
      } else {
        const hasFiles = data && filesOf(data).length > 0;
        sections.push(hasFiles ? { data: await withRows(data, context, () => undefined) } : {});
      }
    } catch (error) {
      throw blame(error, path);
    }
  }
  return { sections, holdsBackTest };
}

/**
 * Runs a figure, its variants and its scenes, and reports each `expect` that does not hold.
 * @param {unknown} given
 * @param {Experiment} experiment
 * @param {string} folder
 * @param {ReportAt} report
 */
async function checkExpectations(given, experiment, folder, report) {
  for (const [i, { checks }] of (await resultsOf(given, experiment, folder)).entries()) {
    const owner = i === 0 ? "expect" : `variants[${i - 1}].expect`;
    for (const { passed, path, message } of checks)
      if (!passed) report("unmet", message, pathTo(owner, path));
  }
  for (const { path, message } of await runScenes(experiment, folder)) report("unmet", message, path);
}

/**
 * @param {string} json
 * @param {Context} context
 * @param {Report} report Takes lines counted from the block's first.
 * @param {boolean} isTask Whether its `expect` is a goal, which does not hold at the start.
 * @returns {Promise<{ experiment?: object, holdsBackTest?: boolean }>} The experiment as the page gets it; none after
 *   a mistake.
 */
export async function compileFigure(json, context, report, isTask) {
  const { folder, kinds, runs } = context;
  const { lineOf, repeated } = jsonLines(json);
  /** @type {ReportAt} */
  const reportAt = (severity, message, path) => report(severity, message, lineOf(path));
  const warn = (/** @type {string} */ message) => reportAt("warning", message, message);
  try {
    const given = /** @type {Record<string, any>} */ (parseJson(json));
    if (repeated) throw invalid(repeated, "is given twice. Keep one of the two.");
    const experiment = normalizeFigure(given, kinds);
    if (isTask && experiment.view.scenes) {
      throw invalid("view.scenes", "would move a task's controls for the student. Remove it.");
    }
    optionWarnings(experiment, kinds).forEach(warn);
    const { sections, holdsBackTest } = await publishedData(experiment, context, reportAt, isTask);
    if (runs) {
      (await requirementWarnings(experiment, kinds, { baseDir: folder })).forEach(warn);
      if (!isTask) await checkExpectations(given, experiment, folder, reportAt);
    }
    // What a figure expects stays behind, so that no result is stored in the page.
    const [own, ...variants] = [given, ...(given.variants ?? [])].map((one, i) => ({
      ...one,
      ...sections[i],
      expect: undefined,
    }));
    return { experiment: { ...own, variants, view: publishedView(given.view) }, holdsBackTest };
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    const message = error.message.replace(/^(This is not valid JSON) on line \d+/, "$1");
    reportAt("error", message, error.message);
    return {};
  }
}
