// Each step as scikit-learn's own class where that does the same, and otherwise as one from definitions/.

import { isRecord } from "../../core/input.js";
import { applies } from "../../core/schema.js";
import { isFormula } from "../../estimators/kernels/formula.js";
import { expandGrid } from "../format/grid.js";
import { definitionOf, leakingCount, resolveKey, stepNames } from "../format/steps.js";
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
 * The grid's entries for one step, by parameter.
 * @param {Pick<Experiment, "steps" | "search">} experiment
 * @param {number} at
 * @returns {Map<string, unknown>}
 */
export const searchedIn = ({ steps, search }, at) =>
  new Map(
    Object.entries(expandGrid(search?.grid ?? {}, steps)).flatMap(([key, values]) => {
      const { index, name } = resolveKey(steps, key);
      return index === at ? [[name, values]] : [];
    }),
  );

/**
 * @param {Step} step
 * @param {string} name
 * @param {unknown} value
 * @param {{ dataset: Dataset, searched: Map<string, unknown> }} context
 */
export function valueCode(step, name, value, { dataset, searched }) {
  if (name.startsWith("kernelParams")) return isRecord(value) ? kernelParamsCode(value) : literal(value);
  if (name === "kernel" && (isFormula(value) || variesKernelParams(searched)))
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
 */
function stepCode(step, searched, dataset) {
  const { type, schema, tags, python = {} } = definitionOf(step);
  const isSubstituted = needsSubstitute(step, searched);
  const given = Object.entries(schema).filter(([name, param]) => {
    if (name === "kernel" && variesKernelParams(searched)) return !searched.has(name);
    if (name === "kernelParams" || searched.has(name) || (param.sklearn === null && !isSubstituted))
      return false;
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
 * The steps that leak on purpose and the rest, column handling included.
 * @param {Experiment} experiment
 * @param {Dataset} dataset
 */
export function pipelineSteps({ steps, search }, dataset) {
  const all = [
    ...columnCodes(steps, dataset),
    ...steps.map((step, at) =>
      wrappedStep(step, stepCode(step, searchedIn({ steps, search }, at), dataset), dataset),
    ),
  ];
  const cut = leakingCount(steps) && all.length - steps.length + leakingCount(steps);
  return { leaky: all.slice(0, cut), honest: all.slice(cut) };
}

/**
 * The steps keep the library's names, since a random search draws in the order of its keys.
 * @param {string} variable
 * @param {PipelineStep[]} steps
 */
export function pipelineLine(variable, steps) {
  const names = stepNames(steps);
  const pairs = steps.map(({ code }, at) => bracketed("(", [literal(names[at]), code], ")"));
  return bracketed(`${variable} = Pipeline([`, pairs, "])");
}
