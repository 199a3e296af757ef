import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { counted, KernelscopeError, show } from "../../core/errors.js";
import { defaultWorkers } from "../../parallel/pool.js";
import { listed } from "../../tables/table.js";
import { refuseOverwrite, writeWhole } from "../files.js";
import { gather } from "../grade/gather.js";
import { markAll } from "../grade/marks.js";
import { Refitter } from "../grade/refit.js";
import {
  feedbackNames,
  feedbackText,
  itemSummaries,
  marksTable,
  summaryTable,
  totalOf,
} from "../grade/reports.js";
import { progressBar } from "../progress.js";
import { about, aligned, note, print, printText, short } from "../terminal.js";
import { parseSeconds } from "../timeout.js";

/**
 * @import { Item, Row } from "../grade/marks.js"
 * @typedef {{ output?: string, feedback?: string, summary?: string, timeout: number }} Flags
 */

const MOST_MISSED = 5;

/** @param {string} file */
const readKey = async (file) =>
  /\.(md|markdown|qmd)$/i.test(file)
    ? (await import("../grade/lesson-key.js")).lessonKey(file)
    : (await import("../grade/experiment-key.js")).experimentKey(file);

/**
 * Any other ending may be that of a hand-in, as when `-o` is put before a list of them.
 * @param {string} flag
 * @param {string} path
 * @param {string[]} inputs
 */
function checkTable(flag, path, inputs) {
  if (!/^(\.csv)?$/i.test(extname(path))) {
    throw new KernelscopeError("invalid-option", `${flag} is ${show(path)}. Name a .csv file.`);
  }
  refuseOverwrite(flag, path, inputs);
}

/**
 * @param {Row[]} rows
 * @param {Item[]} items
 */
function overview(rows, items) {
  const marked = rows.flatMap(({ marks }) => (marks ? { points: totalOf(marks) } : []));
  const noted = rows.filter(({ notes, likenesses }) => notes.length + likenesses.length > 0);
  const missed = itemSummaries(rows, items).filter(({ missed }) => missed > 0);
  const mean = `, with a mean of ${short(totalOf(marked) / marked.length)} out of ${totalOf(items)}`;
  return [
    `Marked ${marked.length} of ${counted(rows.length, "hand-in")}${marked.length > 0 ? mean : ""}.`,
    ...(noted.length > 0 ? [`Read the note of ${counted(noted.length, "row")}.`] : []),
    ...(missed.length > 0
      ? aligned([
          ["Most missed", "by"],
          ...missed.slice(0, MOST_MISSED).map(({ id, missed }) => [id, String(missed)]),
        ])
      : []),
  ];
}

/**
 * A late hand-in changes the rows' numbers, so an earlier run's file may stay beside the new one, with other marks.
 * @param {string} folder
 * @param {Row[]} rows
 * @param {Item[]} items
 */
function writeFeedback(folder, rows, items) {
  const names = feedbackNames(rows);
  for (const [place, name] of names.entries())
    writeWhole(join(folder, name), feedbackText(rows[place], items));
  const written = new Set(names.map((name) => name.normalize()));
  const old = readdirSync(folder).filter(
    (name) => /^\d+( .*)?\.txt$/.test(name) && !written.has(name.normalize()),
  );
  if (old.length === 0) return;
  note(
    `warning: ${folder} still holds ${listed(old.map(show))} from an earlier run. Delete the old feedback before you send any.`,
  );
}

/**
 * @param {string} keyFile
 * @param {string[]} paths
 * @param {Flags} flags
 */
async function gradeFiles(keyFile, paths, { output, feedback, summary, timeout }) {
  const key = await about(keyFile, () => readKey(keyFile));
  if (output) checkTable("-o", output, key.inputs);
  if (summary) checkTable("--summary", summary, key.inputs);
  if (summary && summary === output) {
    throw new KernelscopeError(
      "invalid-option",
      `-o and --summary are both ${show(output)}. Name two files.`,
    );
  }
  // The key and an earlier run's files may lie among the hand-ins.
  const ours = [...key.inputs, output, summary, feedback].flatMap((path) =>
    path && existsSync(path) ? realpathSync.native(path) : [],
  );
  const submissions = await gather(paths, ours);

  const lanes = Math.min(defaultWorkers(), submissions.length);
  const refitter = new Refitter({ threads: lanes, seconds: timeout, baseDir: dirname(keyFile) });
  const bar = progressBar(process.stderr);
  /** @param {number} done */
  const onMarked = (done) => bar.update({ stage: "marking", label: "", done, total: submissions.length });
  const rows = await markAll(submissions, key, { refitter, lanes, onMarked }).finally(() => {
    bar.clear();
    return refitter.close();
  });

  const table = marksTable(rows, key.items);
  if (output) writeWhole(output, table);
  else printText(table);
  if (summary) writeWhole(summary, summaryTable(itemSummaries(rows, key.items)));
  if (feedback) writeFeedback(feedback, rows, key.items);
  const lines = overview(rows, key.items);
  if (output) print([...lines, `Wrote ${[output, summary, feedback].filter(Boolean).join(", ")}.`]);
  else for (const line of lines) note(line);
}

/** @param {import("commander").Command} program */
export const grade = (program) =>
  program
    .command("grade")
    .description("mark hand-ins against a lesson or an experiment")
    .argument("<key>", "the lesson's Markdown, or one experiment (JSON)")
    .argument("<hand-in...>", "hand-ins, experiments, text files with a link, or folders and zips of those")
    .option("-o, --output <file>", "the table of marks, as CSV (default: stdout)")
    .option("--feedback <folder>", "write a text file of feedback for each hand-in")
    .option("--summary <file>", "write how the class did on each item, as CSV")
    .option("--timeout <seconds>", "the time for each experiment, after which it gets 0", parseSeconds, 20)
    .addHelpText(
      "after",
      "\nExits with 0 once the table is written, or with 2 for a mistake in the key or a path.",
    )
    .action(gradeFiles);
