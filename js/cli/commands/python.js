import { dirname } from "node:path";
import { KernelscopeError, show, suggest } from "../../core/errors.js";
import { expandVariants, normalizeExperiment } from "../../experiment/format/index.js";
import { pythonScript } from "../../experiment/python/index.js";
import { loadData } from "../../experiment/stages/load.js";
import { inputsOf, readJson, refuseOverwrite, writeWhole } from "../files.js";
import { about, printText, reportWarnings } from "../terminal.js";

/** @import { Experiment } from "../../experiment/format/index.js" */

/**
 * @param {Experiment} experiment
 * @param {string} wanted
 */
function variantOf(experiment, wanted) {
  const variants = expandVariants(experiment);
  const found = variants.find(({ label }) => label === wanted);
  if (found) return found;
  const labels = variants.map(({ label }) => label);
  const hint = labels.length > 0 ? suggest(wanted, labels) : "Leave out --variant.";
  throw new KernelscopeError("invalid-option", `No variant has the label ${show(wanted)}. ${hint}`);
}

/**
 * @param {string} file
 * @param {{ variant?: string, output?: string }} flags
 */
async function exportFile(file, { variant, output }) {
  const base = await about(file, async () => normalizeExperiment(await readJson(file)));
  const experiment = variant === undefined ? base : variantOf(base, variant);
  if (output) refuseOverwrite("--output", output, inputsOf(file, base));
  const dataset = await about(file, () => loadData(experiment.data, { baseDir: dirname(file) }));
  reportWarnings(dataset.warnings);
  const script = pythonScript(experiment, dataset);
  if (output) writeWhole(output, script);
  else printText(script);
}

/** @param {import("commander").Command} program */
export const python = (program) =>
  program
    .command("python")
    .description("print the scikit-learn script for an experiment")
    .argument("<file>", "an experiment file (JSON)")
    .option("-o, --output <file>", "write to a file instead of stdout")
    .option("--variant <label>", "one of its variants, in place of the experiment itself")
    .action(exportFile);
