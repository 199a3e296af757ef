import { counted, KernelscopeError, show } from "../../core/errors.js";
import { takeColumns } from "../../core/matrix.js";
import {
  answerColumns,
  idPositions,
  readRowsFor,
  scoreRows,
  verbatimColumns,
} from "../../experiment/predict.js";
import { readFile } from "../../experiment/read-file-node.js";
import { openModel } from "../../experiment/saved-model.js";
import { answersOf, evidenceFor, METRICS } from "../../experiment/stages/score.js";
import { toCsv } from "../../tables/csv.js";
import { columnFinder } from "../../tables/table.js";
import { readJson, refuseOverwrite, writeWhole } from "../files.js";
import { addReadFlags, readOptionsFrom } from "../read-flags.js";
import { fixed } from "../report.js";
import { about, aligned, note, printText, reportWarnings } from "../terminal.js";

/** @typedef {{ name: string, values: ArrayLike<unknown> }} OutputColumn */

/**
 * @param {import("../../experiment/stages/score.js").Answers} answers
 * @returns {OutputColumn[]}
 */
function scoreColumns(answers) {
  const { classes, probabilities } = answers;
  if (answers.goal === "detection")
    return [{ name: "decision", values: /** @type {Float64Array} */ (answers.decisions) }];
  if (!classes)
    throw new KernelscopeError(
      "not-supported",
      "--scores is for classifiers and detectors of outliers. Leave it out.",
    );
  return classes.map((label, column) =>
    probabilities
      ? { name: `probability ${label}`, values: takeColumns(probabilities, [column]).data }
      : { name: `decision ${label}`, values: evidenceFor(answers, label) },
  );
}

/**
 * @param {NonNullable<ReturnType<typeof scoreRows>>} scored
 * @param {number} total The rows in the file.
 */
function reportScores({ target, weight, task, positiveClass, rows, scores, warnings }, total) {
  reportWarnings(warnings);
  const which = rows < total ? `the ${counted(rows, "row")} of ${total} that have it` : counted(rows, "row");
  const weighted = weight === undefined ? "" : `, weighted by ${show(weight)}`;
  note(
    `Scores against ${show(target)}${weighted}, on ${which}${positiveClass === null ? "" : ` (positive ${show(positiveClass)})`}:`,
  );
  const lines = Object.entries(METRICS[task]).flatMap(([metric, title]) =>
    metric in scores ? [[title, fixed(scores[metric])]] : [],
  );
  for (const line of aligned(lines)) note(line);
}

/**
 * @param {string} modelFile
 * @param {string} dataFile
 * @param {{ keep?: string, ids?: boolean, scores?: boolean, output?: string }} flags
 */
async function predictFile(modelFile, dataFile, flags) {
  const { keep, ids, scores, output } = flags;
  if (output) refuseOverwrite("--output", output, [modelFile, dataFile]);
  const opened = await about(modelFile, async () => openModel(await readJson(modelFile)));
  const source = await readFile(dataFile);
  const options = readOptionsFrom(flags);
  const { table, X, warnings } = await about(dataFile, () => readRowsFor(opened, source, options));
  const find = columnFinder(table.columns.map(({ name }) => name));
  const named = keep?.split(",").map((name) => find(name, "--keep")) ?? [];
  const found = ids ? idPositions(opened, table).filter((position) => !named.includes(position)) : [];
  const kept = await verbatimColumns(opened, source, options, [...found, ...named]);
  // Nothing has checked the remedies in a saved model, and they are for whoever fits it.
  reportWarnings([...opened.model.warnings.map(({ message }) => ({ message })), ...warnings]);
  const answers = await about(dataFile, () => answersOf(opened.model, X));
  /** @type {OutputColumn[]} */
  const columns = [
    ...(ids ? [{ name: "row", values: table.rowNumbers }] : []),
    ...kept,
    ...answerColumns(opened.model, answers, "prediction"),
    ...(scores ? scoreColumns(answers) : []),
  ];
  const csv = toCsv({
    columns: columns.map(({ name }) => name),
    rows: Array.from({ length: X.rows }, (_, row) => columns.map(({ values }) => values[row])),
  });
  if (output) writeWhole(output, csv);
  else printText(csv);
  const scored = scoreRows(opened, table, X);
  if (scored) reportScores(scored, X.rows);
}

/** @param {import("commander").Command} program */
export const predict = (program) =>
  addReadFlags(
    program
      .command("predict")
      .description("write a saved model's predictions as CSV, and score them if the file has the target")
      .argument("<model>", "a model saved by run --save-model, or by the lab")
      .argument("<data>", "a data file with the model's columns, in any order")
      .option("-o, --output <file>", "write to a file instead of stdout")
      .option("--ids", "start with each row's number in the data file, and its id columns")
      .option("--keep <columns>", "copy these columns, such as an id, with commas between")
      .option("--scores", "add each class's probability, or else its decision value"),
  ).action(predictFile);
