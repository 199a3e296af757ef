import { KernelscopeError } from "../../core/errors.js";
import { takeColumns } from "../../core/matrix.js";
import { readFile } from "../../experiment/read-file-node.js";
import { openModel, readRowsFor, readTableAs } from "../../experiment/saved-model.js";
import { answersOf, evidenceFor } from "../../experiment/stages/score.js";
import { toCsv } from "../../tables/csv.js";
import { columnFinder } from "../../tables/table.js";
import { readJson, refuseOverwrite, writeWhole } from "../files.js";
import { addReadFlags, readOptionsFrom } from "../read-flags.js";
import { about, printText, reportWarnings } from "../terminal.js";

/** @typedef {{ name: string, values: ArrayLike<unknown> }} OutputColumn */

/**
 * @param {import("../../experiment/stages/score.js").Answers} answers
 * @returns {OutputColumn[]}
 */
function scoreColumns(answers) {
  const { classes, probabilities } = answers;
  if (!classes) throw new KernelscopeError("not-supported", "--scores is for classifiers. Leave it out.");
  return classes.map((label, column) =>
    probabilities
      ? { name: `probability ${label}`, values: takeColumns(probabilities, [column]).data }
      : { name: `decision ${label}`, values: evidenceFor(answers, label) },
  );
}

/**
 * @param {string} modelFile
 * @param {string} dataFile
 * @param {{ keep?: string, scores?: boolean, output?: string }} flags
 */
async function predictFile(modelFile, dataFile, flags) {
  const { keep, scores, output } = flags;
  if (output) refuseOverwrite("--output", output, [modelFile, dataFile]);
  const opened = await about(modelFile, async () => openModel(await readJson(modelFile)));
  const source = await readFile(dataFile);
  const options = readOptionsFrom(flags);
  const { table, X, warnings } = await about(dataFile, () => readRowsFor(opened, source, options));
  const find = columnFinder(table.columns.map(({ name }) => name));
  const kept = keep?.split(",").map((name) => find(name, "--keep")) ?? [];
  // As a number, the id 007 would lose its zeros, and a long one its last digits.
  const verbatim = { ...options, stringColumns: kept, missing: [], mergeCase: false };
  const spelt = keep ? await readTableAs(opened, source, verbatim) : table;
  // Nothing has checked the remedies in a saved model, and they are for whoever fits it.
  reportWarnings([...opened.model.warnings.map(({ message }) => ({ message })), ...warnings]);
  const answers = await about(dataFile, () => answersOf(opened.model, X));
  /** @type {OutputColumn[]} */
  const columns = [
    ...kept.map((index) => spelt.columns[index]),
    { name: "prediction", values: answers.predicted },
    ...(scores ? scoreColumns(answers) : []),
  ];
  const csv = toCsv({
    columns: columns.map(({ name }) => name),
    rows: Array.from({ length: X.rows }, (_, row) => columns.map(({ values }) => values[row])),
  });
  if (output) writeWhole(output, csv);
  else printText(csv);
}

/** @param {import("commander").Command} program */
export const predict = (program) =>
  addReadFlags(
    program
      .command("predict")
      .description("write a saved model's predictions as CSV")
      .argument("<model>", "a model saved by run --save-model, or by the lab")
      .argument("<data>", "a data file with the model's columns, in any order")
      .option("-o, --output <file>", "write to a file instead of stdout")
      .option("--keep <columns>", "copy these columns, such as an id, with commas between")
      .option("--scores", "add each class's probability, or else its decision value"),
  ).action(predictFile);
