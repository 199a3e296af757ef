// Writes an experiment as a script that uses only the public library. Users' text enters it only as a literal.

import { generators } from "../data/generators.js";
import { READ_OPTIONS } from "../tables/options.js";
import { ROLE_FIELDS, ROLE_NAMES } from "../tables/roles.js";
import { settingsFor } from "./format/data.js";
import { normalizeExperiment } from "./format/index.js";
import { leakingCount, tagsOf } from "./format/steps.js";
import { closerLines } from "./javascript/closer-looks.js";
import { list, literal, options } from "./javascript/code.js";
import { cutOptions, rowLines, variablesOf, weighting, withOptions } from "./javascript/rows.js";
import { scoreLines, truthLines } from "./javascript/scores.js";
import { searchLines, stepCode } from "./javascript/search.js";
import { modelTakesGroups, planRows } from "./row-plan.js";
import { planColumns } from "./stages/columns.js";
import { freshData, loadDataSync } from "./stages/load.js";

/**
 * @import { Data } from "./format/data.js"
 * @import { Experiment } from "./format/index.js"
 * @import { RowPlan } from "./row-plan.js"
 * @import { Dataset } from "./stages/load.js"
 * @typedef {{ experiment: Experiment, dataset: Dataset, plan: RowPlan | null, use: (name: string) => string }} Script
 *   `use` imports a name.
 */

/**
 * @param {Script} script
 * @param {Data} data
 */
function drawCode({ use }, data) {
  const name = data.generator ?? "";
  const { schema } = generators[name];
  const maker = name === "noise" ? "makeNoise" : use(`make${name[0].toUpperCase()}${name.slice(1)}`);
  return `${maker}(${name === "noise" ? literal(settingsFor(data, schema)) : options(schema, settingsFor(data, schema))})`;
}

/** @param {Script} script */
const noiseLines = ({ use }) => [
  "function makeNoise({ nSamples, nFeatures, randomState }) {",
  `  const random = new ${use("RandomState")}(randomState);`,
  `  const X = new ${use("Matrix")}(nSamples, nFeatures, random.normal(0, 1, nSamples * nFeatures));`,
  "  return { X, y: Array.from(random.permutation(nSamples), (rank) => rank % 2) };",
  "}",
];

/** @param {Script} script */
function fileLines({ experiment: { data }, dataset: { encoding }, use }) {
  const reading = options(READ_OPTIONS, settingsFor(data, READ_OPTIONS));
  const features = encoding.features.map(({ kind: _kind, ...feature }) => literal(feature));
  const weight = encoding.roles?.weight;
  const isWeighed = weight === undefined ? "" : ` && columns.get(${literal(weight)})[row] > 0`;
  return [
    `const table = await ${use("readTable")}(await readFile(${literal(data.file)})${reading && `, ${reading}`});`,
    "const columns = new Map(table.columns.map(({ name, values }) => [name, Array.from(values)]));",
    `const features = ${list(features, 0)};`,
    data.target === false
      ? "const target = Array(table.rowCount).fill(0); // There is none, but a split takes one."
      : `const target = columns.get(${literal(encoding.target)});`,
    "const isMissing = (value) => value === null || Number.isNaN(value);",
    "const encode = (value, levels) => (isMissing(value) ? NaN : levels ? levels.indexOf(value) : value);",
    `const rows = [...target.keys()].filter((row) => !isMissing(target[row])${isWeighed});`,
    "const X = rows.map((row) => features.map(({ name, levels }) => encode(columns.get(name)[row], levels)));",
    "const y = rows.map((row) => target[row]);",
    ...ROLE_NAMES.flatMap((role) => {
      const name = encoding.roles?.[role];
      return name === undefined
        ? []
        : `const ${ROLE_FIELDS[role]} = rows.map((row) => columns.get(${literal(name)})[row]);`;
    }),
  ];
}

/**
 * Several tables would have to be matched by name and spelling, so a script holds their rows.
 * @param {Data} data
 */
const readsFile = (data) => data.file && !data.validation && !data.test;

/** @param {Script} script */
function dataLines(script) {
  const { experiment, dataset, use } = script;
  const { data } = experiment;
  if (readsFile(data)) return fileLines(script);
  if (data.generator) {
    return [
      ...(data.generator === "noise" ? noiseLines(script) : []),
      `const { X, y } = ${drawCode(script, data)};`,
    ];
  }
  if (!data.dataset) {
    const isCoded = dataset.encoding.features.some(({ kind }) => kind === "category");
    return [
      ...(isCoded ? ["// A category is its index among the sorted levels."] : []),
      `const X = ${list(dataset.X.toArray().map(literal))};`,
      `const y = ${list([...dataset.y].map(literal))};`,
      ...Object.entries(dataset.roleValues).map(
        ([field, values]) => `const ${field} = ${list([...values].map(literal))};`,
      ),
    ];
  }
  const load = `${use("loadDataset")}(${literal(data.dataset)})`;
  if (!data.features) return [`const { X, y } = ${load};`];
  return [
    `const { X: all, y, featureNames } = ${load};`,
    `const features = ${list(dataset.encoding.features.map(({ name }) => literal(name)))};`,
    "const X = all.toArray().map((row) => features.map((name) => row[featureNames.indexOf(name)]));",
  ];
}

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
 * Splits the rows, and names each part's variables.
 * @param {Script} script
 * @param {string} X
 */
function splitLines({ experiment: { split, search }, dataset, plan, use }, X) {
  if (plan) {
    const parts = Object.fromEntries(plan.scored.map((name) => [name, variablesOf(name)]));
    return { lines: rowLines(plan, { split, dataset, X, use }), parts };
  }
  /** @param {number} testSize */
  const cut = (testSize) => cutOptions(testSize, split);
  const lines = [];
  const parts = { train: `${X}, y`, validation: "", test: "" };
  if (split.testSize > 0) {
    lines.push(
      `const { XTrain, XTest, yTrain, yTest } = ${use("trainTestSplit")}(${parts.train}, ${cut(split.testSize)});`,
    );
    Object.assign(parts, { train: "XTrain, yTrain", test: "XTest, yTest" });
  }
  if (split.validationSize > 0 && !search) {
    lines.push(
      "const { XTrain: XFit, yTrain: yFit, XTest: XValidation, yTest: yValidation } =",
      `  ${use("trainTestSplit")}(${parts.train}, ${cut(split.validationSize)});`,
    );
    Object.assign(parts, { train: "XFit, yFit", validation: "XValidation, yValidation" });
  }
  return { lines, parts };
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
  const cut = leakingCount(steps) && codes.length - steps.length + leakingCount(steps);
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
