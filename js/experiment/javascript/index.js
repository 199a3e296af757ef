// Writes an experiment as a script that uses only the public library. Users' text enters it only as a literal.

import { normalizeExperiment } from "../format/index.js";
import { leakingCount, leakingIn, tagsOf } from "../format/steps.js";
import { modelTakesGroups, planRows } from "../row-plan.js";
import { planColumns } from "../stages/columns.js";
import { freshData, loadDataSync } from "../stages/load.js";
import { closerLines } from "./closer-looks.js";
import { list, literal } from "./code.js";
import { dataLines, drawCode, readsFile, splitLines } from "./data.js";
import { weighting, withOptions } from "./rows.js";
import { scoreLines, truthLines } from "./scores.js";
import { searchLines, stepCode } from "./search.js";

/**
 * @import { Data } from "../format/data.js"
 * @import { Experiment } from "../format/index.js"
 * @import { RowPlan } from "../row-plan.js"
 * @import { Dataset } from "../stages/load.js"
 * @typedef {{ experiment: Experiment, dataset: Dataset, plan: RowPlan | null, use: (name: string) => string }} Script
 *   `use` imports a name.
 */

/**
 * The code of each step, column handling included.
 * @param {Script} script
 */
function stepCodes(script) {
  const {
    experiment: { steps },
    dataset,
    use,
  } = script;
  const codes = steps.map((step) => stepCode(script, step));
  const plan = planColumns(steps, dataset);
  if (!plan) return codes;
  /** @param {string} strategy */
  const imputer = (strategy) => `new ${use("SimpleImputer")}(${literal({ strategy })})`;
  if (plan.categories.length === 0) return [imputer("median"), ...codes];
  const oneHot = `new Pipeline([${imputer("most_frequent")}, new ${use("OneHotEncoder")}()])`;
  const columns = [
    `new ${use("ColumnTransformer")}([`,
    `    ["numbers", ${plan.imputesNumbers ? imputer("median") : '"passthrough"'}, ${literal(plan.numbers)}],`,
    `    ["categories", ${oneHot}, ${literal(plan.categories)}],`,
    "  ])",
  ];
  return [columns.join("\n"), ...codes];
}

/**
 * An ES module for Node that rebuilds an experiment, without its variants, and prints its scores.
 * @param {unknown} given
 * @param {Dataset} [loaded] The experiment's data; needed only for a file.
 * @param {{ metrics?: readonly string[], isDataAlone?: boolean }} [shown] What a figure shows: some metrics, on the
 *   true curve too; or the rows, with no model.
 */
export function toJavaScript(given, loaded, { metrics = [], isDataAlone = false } = {}) {
  const experiment = normalizeExperiment(given, { isFigure: isDataAlone });
  const { data, split, steps, search } = experiment;
  const dataset = loaded ?? loadDataSync(data);
  const imports = new Set(isDataAlone ? [] : ["Pipeline"]);
  /** @type {Script} */
  const script = {
    experiment,
    dataset,
    plan: planRows(experiment, dataset),
    use: (name) => imports.add(name) && name,
  };
  if (isDataAlone) {
    const { lines, parts } = splitLines(script, "X");
    const sizes = Object.entries(parts).flatMap(([name, rows]) =>
      rows ? `console.log("${name} rows", ${rows.split(", ")[1]}.length);` : [],
    );
    return moduleText(data, imports, [[...dataLines(script), ...lines], sizes]);
  }

  const codes = stepCodes(script);
  const cut = leakingIn(steps, codes.length);
  const leaksWeights =
    dataset.roleValues.weights && steps.slice(0, leakingCount(steps)).some((step) => tagsOf(step).weights);
  const leak = [
    "// Fitted on all rows, held-out ones included: this leaks.",
    `const leaky = new Pipeline(${list(codes.slice(0, cut), 0)});`,
    `const XLeaked = leaky.fit(X, y${leaksWeights ? ", { sampleWeight: weights }" : ""}).transform(X);`,
  ];
  const { lines, parts } = splitLines(script, cut ? "XLeaked" : "X");
  const pipeline = `new Pipeline(${list(codes.slice(cut), 0)})`;
  const ofRows = [
    ...(modelTakesGroups(experiment, dataset) ? ["groups: groupsTrain"] : []),
    ...weighting("train", dataset),
  ];
  const fit = search
    ? [
        `const pipeline = ${pipeline};`,
        ...searchLines(script, search, parts.train),
        ...closerLines(script, parts.train),
      ]
    : [`const model = ${pipeline};`, `model.fit(${parts.train}${withOptions(ofRows)});`];
  const fresh = split.fresh ? [`const fresh = ${drawCode(script, freshData(data, split.fresh))};`] : [];
  const truth = metrics.length > 0 ? truthLines(script) : [];
  const rowsOf = (/** @type {string} */ name) =>
    `${cut ? `leaky.transform(${name}.X)` : `${name}.X`}, ${name}.y`;
  const all = {
    ...parts,
    fresh: split.fresh ? rowsOf("fresh") : "",
    truth: truth.length > 0 ? rowsOf("truth") : "",
  };
  const scored = Object.entries(all).filter(([, rows]) => rows);
  return moduleText(data, imports, [
    [...dataLines(script), ...(cut ? leak : []), ...lines],
    fit,
    [...fresh, ...truth, ...scoreLines(script, scored, metrics)],
  ]);
}

/**
 * @param {Data} data
 * @param {Set<string>} imports
 * @param {string[][]} body Blocks of lines.
 */
function moduleText(data, imports, body) {
  const header = [
    ...(readsFile(data) ? ['import { readFile } from "node:fs/promises";'] : []),
    `import ${list([...imports].sort())
      .replace(/^\[(?!\n)(.*)\]$/, "[ $1 ]")
      .replace("[", "{")
      .replace("]", "}")} from "kernelscope";`,
  ];
  return `${[header, ...body].map((block) => block.join("\n")).join("\n\n")}\n`;
}
