import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { Option } from "commander";
import { firstExperiment } from "../../experiment/first-model/experiment.js";
import { readFile } from "../../experiment/read-file-node.js";
import { READ_OPTIONS } from "../../tables/options.js";
import { readTable } from "../../tables/read-table.js";
import { backUp, refuseOverwrite, writeWhole } from "../files.js";
import { progressBar } from "../progress.js";
import { addReadFlags, readOptionsFrom } from "../read-flags.js";
import { about, note, printText, reportWarnings } from "../terminal.js";

/** @import { Task } from "../../experiment/format/steps.js" */

/**
 * Where a folder really is, or will be.
 * @param {string} path Absolute.
 * @returns {string}
 */
const realFolder = (path) =>
  existsSync(path) ? realpathSync(path) : join(realFolder(dirname(path)), basename(path));

/**
 * The data's path from the experiment's folder, so that the two can be moved together. It is absolute where a link
 * would give ".." two meanings.
 * @param {string} output
 * @param {string} file
 */
function pathFrom(output, file) {
  const [from, to] = [output, file].map((path) => dirname(resolve(path)));
  const way = relative(from, to);
  const isSure = realFolder(resolve(realFolder(from), way)) === realFolder(to);
  return join(isSure ? way : to, basename(file)).replaceAll(sep, "/");
}

/**
 * An experiment is edited by hand, so one that is there already is kept.
 * @param {string} output
 * @param {string} text
 */
function write(output, text) {
  const old = existsSync(output) ? statSync(output) : null;
  if (old?.isFile() && old.size > 0 && readFileSync(output, "utf8") !== text) {
    note(`warning: ${output} held something else. That is kept as ${backUp(output)}.`);
  }
  writeWhole(output, text);
  note(
    `Wrote ${output}. See its scores with: kernelscope run ${/^[\w./-]+$/.test(output) ? output : `"${output}"`}`,
  );
}

/**
 * @param {string} file
 * @param {{ output?: string, target?: string, task?: Task, group?: string, weight?: string }} flags
 */
async function initFile(file, flags) {
  const { output, target, task, group, weight } = flags;
  if (output) refuseOverwrite("--output", output, [file]);
  const reading = readOptionsFrom(flags);
  const bar = progressBar(process.stderr);
  const { experiment, sentence, warnings } = await about(file, async () =>
    firstExperiment(await readTable(await readFile(file), reading), {
      label: basename(file),
      source: { file: output ? pathFrom(output, file) : file, ...withoutDefaults(reading) },
      choices: { target, task, group, weight },
      onProgress: (progress) => bar.update({ ...progress, stage: "search", label: file }),
    }),
  ).finally(bar.clear);
  reportWarnings(warnings);
  note(sentence);
  const text = `${JSON.stringify(experiment, null, 2)}\n`;
  if (output) write(output, text);
  else printText(text);
}

/** @param {Record<string, unknown>} reading */
const withoutDefaults = (reading) =>
  Object.fromEntries(
    Object.entries(reading).filter(([name, value]) => value !== Object(READ_OPTIONS)[name].default),
  );

/** @param {import("commander").Command} program */
export const init = (program) =>
  addReadFlags(
    program
      .command("init")
      .description("write an experiment for a data file, with a model found by a short search")
      .argument("<data>", "delimited text, .xlsx, LIBSVM or ARFF")
      .option("-o, --output <file>", "write to a file instead of stdout")
      .option("--target <column>", "the column to predict, in place of the suggested one")
      .addOption(
        new Option("--task <task>", "whether the target holds classes or amounts").choices([
          "classification",
          "regression",
        ]),
      )
      .option("--group <column>", "the column whose rows stay together, such as a patient's id")
      .option("--weight <column>", "the column that says how much each row counts"),
  ).action(initFile);
