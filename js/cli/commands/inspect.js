import { counted, KernelscopeError, show } from "../../core/errors.js";
import { readFile } from "../../experiment/read-file-node.js";
import { tableToProblem } from "../../tables/problem.js";
import { readTable } from "../../tables/read-table.js";
import { suggestProblem } from "../../tables/suggest.js";
import { isMissing, listed, tally } from "../../tables/table.js";
import { addReadFlags, readOptionsFrom } from "../read-flags.js";
import { about, aligned, print, printJson, reportWarnings, short } from "../terminal.js";

/** @import { Column, Table } from "../../tables/table.js" */

const EXAMPLES = 3;
/** The suggestion itself says as much. */
const REPEATS = ["guessed-target", "left-out"];

/** @param {Column} column */
function summarize({ name, kind, values }) {
  const counts = tally(values);
  const present = [...counts.keys()];
  let missing = 0;
  for (const value of values) missing += Number(isMissing(value));
  const sorted = kind === "number" ? Float64Array.from(present.map(Number)).sort() : [];
  const range = sorted.length > 0 ? { min: sorted[0], max: sorted[sorted.length - 1] } : {};
  return { name, kind, missing, distinct: counts.size, ...range, examples: present.slice(0, EXAMPLES) };
}

/**
 * A table that holds no problem to learn is still worth showing.
 * @param {Table} table
 * @param {string | undefined} target
 */
function suggestionFor(table, target) {
  try {
    const doubts = tableToProblem(table, { target }).warnings.filter(({ code }) => !REPEATS.includes(code));
    return { suggestion: suggestProblem(table, { target }), doubts };
  } catch (error) {
    if (!(error instanceof KernelscopeError) || error.code === "unknown-column") throw error;
    return { suggestion: null, doubts: [{ code: error.code, message: error.message }] };
  }
}

/**
 * @param {ReturnType<typeof summarize>[]} columns
 * @param {ReturnType<typeof suggestProblem> | null} suggestion
 */
function columnLines(columns, suggestion) {
  const uses = new Map(suggestion?.features.map((name) => [name, "feature"]));
  for (const { name, reason } of suggestion?.leftOut ?? []) uses.set(name, `left out: ${reason}`);
  if (suggestion) uses.set(suggestion.target, "target");
  const rows = columns.map(({ name, kind, missing, distinct, min, max, examples }) => {
    const shown = examples.map((value) => show(String(value).replace(/^(.{15}).{2,}/su, "$1…")));
    const values =
      min === undefined
        ? shown.join(", ") + (distinct > EXAMPLES ? ", …" : "")
        : `${short(min)} to ${short(max)}`;
    return [name, kind, uses.get(name) ?? "", values, String(missing), String(distinct)];
  });
  return aligned([["Column", "Kind", "Use", "Values", "Missing", "Distinct"], ...rows], 4);
}

/** @param {ReturnType<typeof suggestProblem>} suggestion */
function problemLine({ target, task, classes, positiveClass }) {
  const labels = classes ? ` into ${listed(classes.map(show))}` : "";
  const positive = positiveClass === null ? "" : `; the positive class is ${show(positiveClass)}`;
  return `Target ${show(target)}: ${task}${labels}${positive}.`;
}

/**
 * @param {string} file
 * @param {{ json?: boolean, target?: string }} flags
 */
async function inspectFile(file, flags) {
  const table = await about(file, async () => readTable(await readFile(file), readOptionsFrom(flags)));
  const columns = table.columns.map(summarize);
  const { suggestion, doubts } = suggestionFor(table, flags.target);
  const warnings = [...table.warnings, ...doubts];
  if (flags.json) {
    printJson({ rowCount: table.rowCount, columns, suggestion, warnings });
    return;
  }
  print([
    `${file}: ${counted(table.rowCount, "row")}, ${counted(columns.length, "column")}`,
    "",
    ...columnLines(columns, suggestion),
    ...(suggestion ? ["", problemLine(suggestion)] : []),
  ]);
  reportWarnings(warnings);
}

/** @param {import("commander").Command} program */
export const inspect = (program) =>
  addReadFlags(
    program
      .command("inspect")
      .description("show how a data file is read")
      .argument("<data>", "delimited text, .xlsx, LIBSVM or ARFF")
      .option("--json", "print JSON")
      .option("--target <column>", "the column to predict, in place of the suggested one"),
  ).action(inspectFile);
