// Writes an experiment as a scikit-learn script that needs no other file.

import { KernelscopeError, show } from "../../core/errors.js";
import { isRecord } from "../../core/input.js";
import { other, resolveOptions } from "../../core/schema.js";
import { filesOf } from "../format/data.js";
import { normalizeExperiment } from "../format/index.js";
import { modelsTried } from "../format/searched.js";
import { goalOf, leakingCount, stepNames, tagsOf } from "../format/steps.js";
import { modelTakesGroups, planRows } from "../row-plan.js";
import { loadDataSync } from "../stages/load.js";
import { closerLines } from "./closer-looks.js";
import { bracketed, indented, literal } from "./code.js";
import { dataLines, needsTable, splitLines, tableCode } from "./data.js";
import { preambleFor } from "./preamble.js";
import { searchLines } from "./search.js";
import { pipelineLine, pipelineSteps } from "./steps.js";
import { detectionLines, projectionLines } from "./unlabelled.js";
import { fitArguments, isRouted, isWeighted, ROUTING, weighting } from "./weights.js";

/**
 * @import { Table } from "../../tables/table.js"
 * @import { Experiment } from "../format/index.js"
 * @import { Dataset } from "../stages/load.js"
 * @import { Rows } from "./data.js"
 */

/** @param {string} key */
const tableParam = (key) =>
  other({
    default: /** @type {Table | null} */ (null),
    help: `The contents of data.${key}.`,
    expected: "a table from readTable",
    accepts: (value) =>
      value === null || (isRecord(value) && Array.isArray(value.columns) && "rowCount" in value),
  });

const optionSchema = {
  table: tableParam("file"),
  validation: tableParam("validation.file"),
  test: tableParam("test.file"),
};

/**
 * @param {Experiment} experiment
 * @param {Dataset} dataset
 */
function predictionLines(experiment, dataset) {
  const { classes } = dataset;
  const mayBeCalibrated = modelsTried(experiment).some((step) => step.calibration);
  const ranking = mayBeCalibrated ? "evidence(model, rows)" : "model.decision_function(rows)";
  const metrics = classes
    ? [
        ["accuracy", "accuracy_score", "model.predict(rows)"],
        ...(classes.length === 2 ? [["ROC AUC", "roc_auc_score", ranking]] : []),
      ]
    : [
        ["R2", "r2_score", "model.predict(rows)"],
        ["RMSE", "root_mean_squared_error", "model.predict(rows)"],
      ];
  return metrics.map(
    ([title, metric, answer]) =>
      `    print(f"{part} ${title} {${metric}(answers, ${answer}${weighting(dataset, "weights")}):.4f}")`,
  );
}

/**
 * @param {Rows[]} parts
 * @param {Dataset} dataset
 * @param {string[]} printing What is done with each part.
 */
function scoreLines(parts, dataset, printing) {
  /** @param {string} variable */
  const also = (variable) => (isWeighted(dataset) ? `, ${variable}` : "");
  const entries = parts.map(({ name, X, y }) => `(${literal(name)}, ${X}, ${y}${also(`weights_${name}`)})`);
  return [bracketed(`for part, rows, answers${also("weights")} in [`, entries, "]:"), ...printing];
}

/**
 * @param {Experiment} experiment Normalised.
 * @param {Dataset} dataset
 */
export function pythonScript(experiment, dataset) {
  const { data, steps, search, variants } = experiment;
  const { leaky, honest } = pipelineSteps(experiment, dataset);
  const leaksWeights = steps.slice(0, leakingCount(steps)).some((step) => tagsOf(step).weights);
  const leak = [
    "# Fitted on all rows, held-out ones included: this leaks.",
    pipelineLine("leaky", leaky),
    `X = leaky.fit(X, y${leaksWeights ? weighting(dataset, "weights") : ""}).transform(X)`,
  ];
  const plan = planRows(experiment, dataset);
  const { lines, parts } = splitLines(experiment, { dataset, plan }, (X) =>
    leaky.length > 0 ? `leaky.transform(${X})` : X,
  );
  const [rows] = parts;
  const goal = goalOf(steps);
  const hasWayBack = steps[steps.length - 1].fitInverseTransform === true;
  const printing =
    goal === "projection"
      ? projectionLines({ hasWayBack, isAlone: honest.length === 1 })
      : goal === "detection"
        ? detectionLines(dataset)
        : predictionLines(experiment, dataset);
  const closer = closerLines(experiment, dataset, rows);
  const takesGroups = modelTakesGroups(experiment, dataset);
  const paragraphs = [
    [...dataLines(data, dataset), ...(leaky.length > 0 ? leak : []), ...lines],
    [
      pipelineLine("model", honest, takesGroups && search ? "PipelineOfGroups" : "Pipeline"),
      ...closer.before,
      ...(search ? [] : [`model.fit(${rows.X}, ${rows.y}${fitArguments(dataset, takesGroups)})`]),
    ],
    ...(search
      ? searchLines({ ...experiment, search }, { names: stepNames(honest), dataset, rows, plan })
      : []),
    ...closer.after,
    scoreLines(parts, dataset, printing),
  ];
  const body = paragraphs.map((paragraph) => paragraph.join("\n")).join("\n\n");
  const routing = isRouted(experiment, dataset) ? `${ROUTING}\n` : "";
  // In a function, so that the table can come last, where it hides nothing.
  const program = needsTable(data)
    ? [
        `${routing}def main():\n${indented(body)}`,
        `# The column names, and then the rows. ${data.target === false ? "With no target, zeros stand" : "The target is"} last.\nTABLE = ${tableCode(dataset)}\n\nmain()`,
      ]
    : [body];
  const scope = variants.length > 0 ? ", without its variants" : "";
  const header = `# A kernelscope experiment${scope}. To run it: pip install scikit-learn`;
  return `${header}\n${[...preambleFor(routing + body), ...program].join("\n\n\n")}\n`;
}

/**
 * A scikit-learn script that rebuilds an experiment, without its variants, and prints the same scores.
 * @param {unknown} experiment In the format of docs/experiments.md.
 * @param {{ table?: Table | null, validation?: Table | null, test?: Table | null }} [options] `table` is `data.file`
 *   as `readTable` gives it, and the others are the files of those parts. The script holds their rows.
 * @returns {string}
 */
export function toPython(experiment, options = {}) {
  const given = resolveOptions("toPython", optionSchema, options);
  const checked = normalizeExperiment(experiment);
  const tables = filesOf(checked.data).map(({ key, file, part }) => {
    const option = part === "main" ? "table" : part;
    if (given[option]) return [part, given[option]];
    throw new KernelscopeError(
      "unreadable-file",
      `toPython reads no files, but data.${key} is ${show(file)}. Pass { ${option}: await readTable(bytes) } as the ` +
        'second argument, or use "kernelscope python FILE".',
    );
  });
  return pythonScript(checked, loadDataSync(checked.data, Object.fromEntries(tables)));
}
