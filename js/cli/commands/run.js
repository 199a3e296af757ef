import { dirname } from "node:path";
import { InvalidArgumentError } from "commander";
import { KernelscopeError, toWarning, within } from "../../core/errors.js";
import { normalizeExperiment } from "../../experiment/format/index.js";
import { runExperiment } from "../../experiment/index.js";
import { inputsOf, readJson, refuseOverwrite, writeWhole } from "../files.js";
import { progressBar } from "../progress.js";
import { reportLines } from "../report.js";
import { EXIT, exitWith, note, print, printJson, reportError, reportWarnings } from "../terminal.js";
import { parseSeconds, withinTime } from "../timeout.js";

/**
 * @import { ExperimentResult } from "../../experiment/run.js"
 * @typedef {{ json?: boolean, saveModel?: string, workers?: number, timeout?: number }} Flags
 */

/** @param {string} text */
function parseWorkers(text) {
  if (/^\d{1,3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number, such as 2.");
}

/**
 * Those of the variants too, unless they only repeat the experiment's own.
 * @param {ExperimentResult} result
 */
const allWarnings = ({ warnings, variants }) => [
  ...warnings,
  ...variants.flatMap((variant) =>
    variant.warnings
      .filter(({ message }) => !warnings.some((known) => known.message === message))
      .map((doubt) => within(`${variant.label}: `, doubt)),
  ),
];

/**
 * @param {string} file
 * @param {Flags} flags
 */
async function runFile(file, { json, saveModel, workers, timeout }) {
  const experiment = await readJson(file);
  if (saveModel) refuseOverwrite("--save-model", saveModel, inputsOf(file, normalizeExperiment(experiment)));
  const bar = progressBar(process.stderr);
  const options = { baseDir: dirname(file), workers, onProgress: bar.update };
  const result = await withinTime(timeout, (signal) =>
    runExperiment(experiment, { ...options, signal }),
  ).finally(bar.clear);
  if (!json) {
    print(reportLines(file, result));
    reportWarnings(allWarnings(result));
  }
  if (!result.passed) exitWith(EXIT.expectationFailed);
  if (saveModel) {
    writeWhole(saveModel, `${JSON.stringify(result.saveModel())}\n`);
    if (!json) note(`Saved the model to ${saveModel}.`);
  }
  return result;
}

/**
 * @param {string[]} files
 * @param {Flags} flags
 */
async function runFiles(files, flags) {
  if (flags.saveModel && files.length > 1) {
    throw new KernelscopeError(
      "invalid-option",
      `--save-model takes one experiment, but there are ${files.length}.`,
    );
  }
  const outcomes = [];
  for (const file of files) {
    try {
      outcomes.push({ file, ...(await runFile(file, flags)) });
    } catch (error) {
      reportError(error, file);
      const report =
        error instanceof KernelscopeError ? toWarning(error) : { code: "internal", message: String(error) };
      outcomes.push({ file, passed: false, error: report });
    }
  }
  if (flags.json) printJson(files.length > 1 ? outcomes : outcomes[0]);
  else if (files.length > 1) {
    const failed = outcomes.filter(({ passed }) => !passed).map(({ file }) => `  failed: ${file}`);
    print([`${files.length - failed.length} of ${files.length} experiments passed.`, ...failed]);
  }
}

/** @param {import("commander").Command} program */
export const run = (program) =>
  program
    .command("run")
    .description("run experiments and check what they expect")
    .argument("<file...>", "experiment files (JSON)")
    .option("--json", "print the result as JSON; a list of them for several files")
    .option("--save-model <file>", "save the fitted model, for predict")
    .option("--workers <count>", "threads for a search or a large fit; 0 uses this one alone", parseWorkers)
    .option("--timeout <seconds>", "give up on a file that takes longer, and go on to the next", parseSeconds)
    .addHelpText("after", "\nExits with 0, with 1 if an expect fails, or with 2 for bad input or a timeout.")
    .action(runFiles);
