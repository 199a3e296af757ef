// Each step as scikit-learn's own class where that does the same, and otherwise as one from definitions/.

import { isRecord } from "../../core/input.js";
import { applies } from "../../core/schema.js";
import { formulaForPython } from "../../estimators/kernels/traits.js";
import { valuesOf } from "../format/grid.js";
import { searchedOf } from "../format/searched.js";
import { definitionOf, leakingIn, stepNames } from "../format/steps.js";
import { planColumns } from "../stages/columns.js";
import { bracketed, call, literal, snakeCase } from "./code.js";
import { labelCode } from "./data.js";
import { formulaCode, kernelParamsCode } from "./formula.js";
import { askingForWeights, isWeighted, overlooksWeights } from "./weights.js";
import { wrappedStep } from "./wrappers.js";

/**
 * @import { Experiment } from "../format/index.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "../stages/load.js"
 * @typedef {{ type: string, code: string }} PipelineStep
 */

/**
 * A script keeps `kernelParams` inside its kernel, a Formula.
 * @param {string} name
 */
export const pythonName = (name) =>
  name.startsWith("kernelParams") ? name.replace("kernelParams", "kernel__params") : snakeCase(name);

/** @param {Map<string, unknown>} searched */
const variesKernelParams = (searched) => [...searched.keys()].some((name) => name.startsWith("kernelParams"));

/**
 * The values that a search gives a step, by parameter.
 * @param {Pick<Experiment, "steps" | "search">} experiment
 * @param {Step} step One of the experiment's own, or of a grid's.
 * @returns {Map<string, unknown[]>}
 */
export function searchedIn(experiment, step) {
  const searched = new Map();
  for (const { name, entry, param, owners } of searchedOf(experiment)) {
    if (name && owners.includes(step))
      searched.set(name, [searched.get(name) ?? [], valuesOf(entry, param) ?? entry].flat());
  }
  return searched;
}

/**
 * @param {Step} step
 * @param {string} name
 * @param {unknown} value
 * @param {{ dataset: Dataset, searched: Map<string, unknown> }} context
 */
export function valueCode(step, name, value, { dataset, searched }) {
  if (name.startsWith("kernelParams")) return isRecord(value) ? kernelParamsCode(value) : literal(value);
  if (name === "kernel" && (formulaForPython(value) || variesKernelParams(searched)))
    return formulaCode(String(value), step.kernelParams);
  // Our own classes read every gamma as the library does.
  if (name === "gamma" && "kernel" in step && needsSubstitute(step, searched)) return literal(value);
  const own = definitionOf(step).python?.valueCode?.(name, value);
  if (own !== undefined) return own;
  // Both mean 1 / features, and only scikit-learn's SVMs know "auto".
  if (name === "gamma" && value === "auto") return "None";
  if (Array.isArray(value)) return `(${value.map(literal).join(", ")})`;
  if (!isRecord(value)) return literal(value);
  const weights = (dataset.classes ?? [])
    .filter((label) => Object.hasOwn(value, label))
    .map((label) => `${labelCode(label, dataset)}: ${literal(value[label])}`);
  return `{${weights.join(", ")}}`;
}

/**
 * Whether scikit-learn lacks the class, or a parameter or a value that the step takes.
 * @param {Step} step
 * @param {Map<string, unknown>} searched The grid's entries for this step, by parameter.
 */
function needsSubstitute(step, searched) {
  const { schema, python } = definitionOf(step);
  if (!python?.module || variesKernelParams(searched)) return true;
  const tried = [...searched].flatMap(([name, values]) =>
    [values].flat().map((value) => ({ ...step, [name]: value })),
  );
  return (
    [step, ...tried].some((params) => python.lacks?.(params)) ||
    (python.substitute !== undefined && [...searched.keys()].some((name) => schema[name].sklearn === null))
  );
}

/**
 * @param {Step} step
 * @param {Map<string, unknown>} searched
 * @param {Dataset} dataset
 * @param {boolean} hasSeveralGrids Then a parameter that one of them sets keeps the step's value in the others.
 */
function stepCode(step, searched, dataset, hasSeveralGrids) {
  const { type, schema, tags, python = {} } = definitionOf(step);
  const isSubstituted = needsSubstitute(step, searched);
  const given = Object.entries(schema).filter(([name, param]) => {
    const isOverruled = searched.has(name) && !hasSeveralGrids;
    if (name === "kernel" && variesKernelParams(searched)) return !isOverruled;
    if (name === "kernelParams" || isOverruled || (param.sklearn === null && !isSubstituted)) return false;
    // The library calibrates a score for each class, and scikit-learn would take those of the pairs for them.
    if (name === "decisionFunctionShape" && step.calibration) return false;
    const isIdle =
      !applies(param, step) && !Object.keys(param.when ?? {}).some((other) => searched.has(other));
    const isDefault = literal(step[name]) === literal(param.default);
    return !isIdle && (!isDefault || python.ownDefaults?.includes(name));
  });
  const keywords = given.map(([name]) => [
    snakeCase(name),
    valueCode(step, name, step[name], { dataset, searched }),
  ]);
  const getsWeights = isWeighted(dataset) && tags?.weights;
  const own = getsWeights && overlooksWeights(step, searched) ? `Weighted${type}` : type;
  const name = isSubstituted ? (python.substitute ?? type) : own;
  const code = call(name, [], { ...Object.fromEntries(keywords), ...python.keywords });
  return getsWeights ? askingForWeights(code) : code;
}

/**
 * @param {Step[]} steps
 * @param {Dataset} dataset
 * @returns {PipelineStep[]}
 */
function columnCodes(steps, dataset) {
  const plan = planColumns(steps, dataset);
  if (!plan) return [];
  const median = 'SimpleImputer(strategy="median")';
  if (plan.categories.length === 0) return [{ type: "SimpleImputer", code: median }];
  const oneHot = call("make_pipeline", [
    'SimpleImputer(strategy="most_frequent")',
    'OneHotEncoder(handle_unknown="ignore", sparse_output=False)',
  ]);
  const numbers = plan.imputesNumbers ? median : "FunctionTransformer(lambda X: X.astype(float))";
  const parts = [
    ['"numbers"', numbers, literal(plan.numbers)],
    ['"categories"', oneHot, literal(plan.categories)],
  ].map((part) => bracketed("(", part, ")"));
  return [{ type: "ColumnTransformer", code: bracketed("ColumnTransformer([", parts, "])") }];
}

/**
 * @param {Pick<Experiment, "steps" | "search">} experiment
 * @param {Step} step One of the experiment's own, or of a grid's.
 * @param {Dataset} dataset
 * @returns {PipelineStep}
 */
export function pipelineStep(experiment, step, dataset) {
  const searched = searchedIn(experiment, step);
  const code = stepCode(step, searched, dataset, Array.isArray(experiment.search?.grid));
  return wrappedStep(
    step,
    code,
    dataset,
    [step.classWeight, ...(searched.get("classWeight") ?? [])].some(isRecord),
  );
}

/**
 * The steps that leak on purpose and the rest, column handling included.
 * @param {Experiment} experiment
 * @param {Dataset} dataset
 */
export function pipelineSteps({ steps, search }, dataset) {
  const all = [
    ...columnCodes(steps, dataset),
    ...steps.map((step) => pipelineStep({ steps, search }, step, dataset)),
  ];
  const cut = leakingIn(steps, all.length);
  return { leaky: all.slice(0, cut), honest: all.slice(cut) };
}

/**
 * The steps keep the library's names, since a random search draws in the order of its keys.
 * @param {string} variable
 * @param {PipelineStep[]} steps
 * @param {string} [type]
 */
export function pipelineLine(variable, steps, type = "Pipeline") {
  const names = stepNames(steps);
  const pairs = steps.map(({ code }, at) => bracketed("(", [literal(names[at]), code], ")"));
  return bracketed(`${variable} = ${type}([`, pairs, "])");
}
