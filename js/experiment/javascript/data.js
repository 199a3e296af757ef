// The lines of a JavaScript script that make X and y, and split them.
import { capitalised } from "../../core/words.js";
import { generators } from "../../data/generators.js";
import { READ_OPTIONS } from "../../tables/options.js";
import { ROLE_FIELDS, ROLE_NAMES } from "../../tables/roles.js";
import { settingsFor } from "../format/data.js";
import { list, literal, options } from "./code.js";
import { cutOptions, rowLines, variablesOf } from "./rows.js";

/**
 * @import { Data } from "../format/data.js"
 * @import { Script } from "./index.js"
 */

/**
 * @param {Script} script
 * @param {Data} data
 */
export function drawCode({ use }, data) {
  const name = data.generator ?? "";
  const { schema } = generators[name];
  const maker = name === "noise" ? "makeNoise" : use(`make${capitalised(name)}`);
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
export const readsFile = (data) => data.file && !data.validation && !data.test;

/** @param {Script} script */
export function dataLines(script) {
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
 * Splits the rows, and names each part's variables.
 * @param {Script} script
 * @param {string} X
 */
export function splitLines({ experiment: { split, search }, dataset, plan, use }, X) {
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
