// Each step as scikit-learn's own class where that does the same, and otherwise as one from definitions.js.
import { isRecord } from "../../core/input.js";
import { applies } from "../../core/schema.js";
import { expandGrid } from "../format/grid.js";
import { definitionOf, leakingCount, resolveKey, stepNames } from "../format/steps.js";
import { planColumns } from "../stages/columns.js";
import { bracketed, call, literal, snakeCase } from "./code.js";
import { labelCode } from "./data.js";

/**
 * @import { Experiment } from "../format/index.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "../stages/load.js"
 * @typedef {{ type: string, code: string }} PipelineStep
 */

/**
 * The class to use when a step takes one of these values, which scikit-learn's lacks. Null stands for any value.
 * @type {Record<string, { name: string, lacks: Record<string, unknown> | null }>}
 */
const SUBSTITUTES = {
  SVC: { name: "AnyKernelSVC", lacks: { kernel: "laplacian" } },
  SVR: { name: "AnyKernelSVR", lacks: { kernel: "laplacian" } },
  KernelRidge: { name: "ScaledKernelRidge", lacks: { gamma: "scale" } },
  Nystroem: { name: "ScaledNystroem", lacks: { gamma: "scale" } },
  RidgeClassifier: { name: "CodedRidgeClassifier", lacks: { coding: "zero-one" } },
  PolynomialFeatures: { name: "WeightedPolynomialFeatures", lacks: { weighting: "kernel" } },
  GaussianProcessRegressor: { name: "GaussianProcess", lacks: null },
};

/** Newton's method ends at the optimum whatever `tol` says; scikit-learn's has to be told to. */
const NEWTON = { solver: '"newton-cholesky"', tol: "1e-10" };

/**
 * Arguments that make scikit-learn do what the library does by itself.
 * @type {Record<string, Record<string, string | false>>}
 */
const FIXED = {
  LogisticRegression: NEWTON,
  KernelLogisticRegression: { tol: false },
  OneHotEncoder: { sparse_output: "False" },
  PCA: { svd_solver: '"full"' },
  // Scores rank each class against the rest, whatever the shape.
  SVC: { decision_function_shape: false },
};

/** The parameters whose defaults are not scikit-learn's. */
const OWN_DEFAULTS = ["randomState", "handleUnknown", "LinearRegression.tol"];

/**
 * @param {Step} step
 * @param {string} name
 * @param {unknown} value
 * @param {Dataset} dataset
 */
export function valueCode({ type }, name, value, dataset) {
  // Both mean 1 / features, and each class knows only one of the two.
  if (name === "gamma" && (value === null || value === "auto"))
    return /^SV[CR]$/.test(type) ? '"auto"' : "None";
  if (name === "degree" && Array.isArray(value)) return `(${value.join(", ")})`;
  if (type === "LinearRegression" && name === "tol" && value === null) return "max(X.shape) * 2**-52";
  if (type.endsWith("LogisticRegression") && name === "tol") return NEWTON.tol;
  if (!isRecord(value)) return literal(value);
  const weights = (dataset.classes ?? [])
    .filter((label) => Object.hasOwn(value, label))
    .map((label) => `${labelCode(label, dataset)}: ${literal(value[label])}`);
  return `{${weights.join(", ")}}`;
}

/**
 * @param {Step} step
 * @param {Map<string, unknown>} searched The grid's entries for this step, by parameter.
 * @param {Dataset} dataset
 */
function stepCode(step, searched, dataset) {
  const { type } = step;
  const { schema } = definitionOf(step);
  const { name: substitute = type, lacks } = SUBSTITUTES[type] ?? {};
  const isSubstituted =
    !lacks ||
    Object.entries(lacks).some(([name, value]) =>
      [searched.get(name) ?? step[name]].flat().includes(value),
    ) ||
    [...searched.keys()].some((name) => schema[name].sklearn === null);
  const given = Object.entries(schema).filter(([name, param]) => {
    if (searched.has(name) || (param.sklearn === null && !isSubstituted)) return false;
    const isIdle =
      !applies(param, step) && !Object.keys(param.when ?? {}).some((other) => searched.has(other));
    const isDefault = literal(step[name]) === literal(param.default);
    return !isIdle && (!isDefault || OWN_DEFAULTS.includes(name) || OWN_DEFAULTS.includes(`${type}.${name}`));
  });
  const keywords = given.map(([name]) => [snakeCase(name), valueCode(step, name, step[name], dataset)]);
  return call(isSubstituted ? substitute : type, [], { ...Object.fromEntries(keywords), ...FIXED[type] });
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
  const grid = Object.entries(expandGrid(search?.grid ?? {}, steps)).map(([key, values]) => ({
    ...resolveKey(steps, key),
    values,
  }));
  const all = [
    ...columnCodes(steps, dataset),
    ...steps.map((step, at) => {
      const searched = grid.filter(({ index }) => index === at);
      const byName = new Map(searched.map(({ name, values }) => [name, values]));
      return { type: step.type, code: stepCode(step, byName, dataset) };
    }),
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
