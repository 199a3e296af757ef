import * as v from "valibot";
import { show, suggest } from "../../core/errors.js";
import { bareName, keyedSchema, withValues } from "../../core/keys.js";
import { estimatorClasses } from "../../estimators/catalog.js";
import { nameSteps, replaceNamed } from "../../estimators/compose/replace-steps.js";
import { isPrecomputed } from "../../estimators/kernels/index.js";
import { LIMITS } from "../limits.js";
import { checkTogether, entriesOf, invalid, oneOf, parse, pathTo, record, section } from "./check.js";
import { compositesOf, normalizeWrapperKeys, withoutWrapperKeys, wrapperEntries } from "./wrappers.js";

/**
 * @typedef {{ type: string, fitOn?: "training-rows" | "all-rows", [param: string]: unknown }
 *   & import("./wrappers.js").WrapperKeys} Step
 * @typedef {"classification" | "regression"} Task
 * @typedef {Task | "detection" | "projection"} Goal What a model is for. The last two need no labels.
 */

/** Composites hold other estimators, which the format spells as `steps` and `search` instead. */
export const stepClasses = new Map(
  [...estimatorClasses].filter(([, Class]) => Class._definition.role !== "composite"),
);

/** @param {{ type: string }} step */
export const classOf = ({ type }) =>
  /** @type {NonNullable<ReturnType<typeof stepClasses.get>>} */ (stepClasses.get(type));

/** @param {{ type: string }} step */
export const definitionOf = (step) => classOf(step)._definition;

/** @param {{ type: string, calibration?: string }} step */
export const tagsOf = (step) => ({
  ...definitionOf(step).tags,
  ...(step.calibration && { probabilities: true }),
});

/**
 * Every parameter of a step that has a key, the entries of `kernelParams` included.
 * @param {Step} step
 */
export const schemaOf = (step) => keyedSchema(definitionOf(step).schema, step);

/**
 * The options of a step's constructor.
 * @param {Step} step
 */
export const paramsOf = ({ type: _type, fitOn: _fitOn, ...params }) => withoutWrapperKeys(params);

/**
 * A parameter's key in the pipeline that the steps become.
 * @param {Step[]} steps
 * @param {string[]} names Of that pipeline's steps, which end like `steps`.
 * @param {number} index In `steps`.
 * @param {string} name
 */
export const pipelineKey = (steps, names, index, name) =>
  [names.at(index - steps.length), ...compositesOf(steps[index]).map(({ holds }) => holds), name].join("__");

/** @type {Record<string, Goal>} */
const GOALS = {
  classifier: "classification",
  regressor: "regression",
  detector: "detection",
  transformer: "projection",
};

/** @param {{ type: string }[]} steps */
export const goalOf = (steps) => GOALS[definitionOf(steps[steps.length - 1]).role];

/**
 * @param {{ type: string }[]} steps
 * @returns {Task | null} Null if they learn without labels.
 */
export function taskOf(steps) {
  const goal = goalOf(steps);
  return goal === "classification" || goal === "regression" ? goal : null;
}

/**
 * How many leading steps see every row. A step can only be fitted on what the earlier ones pass on, so one that
 * leaks takes them with it.
 * @param {Step[]} steps
 */
export const leakingCount = (steps) => steps.findLastIndex((step) => step.fitOn === "all-rows") + 1;

/**
 * The same for a pipeline that has column handling before those steps.
 * @param {Step[]} steps
 * @param {number} length Of the pipeline.
 */
export const leakingIn = (steps, length) =>
  leakingCount(steps) && length - steps.length + leakingCount(steps);

/**
 * Each step's name in a pipeline: its type in lower case, numbered if that occurs twice.
 * @param {{ type: string }[]} steps
 */
export const stepNames = (steps) => nameSteps(steps.map(({ type }) => type));

/**
 * The step and parameter that `svc__C`, or a bare `C`, stands for.
 * @param {Step[]} steps
 * @param {string} key
 * @param {string} [path] How an error names the key.
 */
export function resolveKey(steps, key, path = show(key)) {
  const names = stepNames(steps);
  const known = steps.flatMap((step, index) =>
    Object.entries(schemaOf(step)).map(([name, param]) => ({
      index,
      name,
      param,
      fullKey: `${names[index]}__${name}`,
    })),
  );
  const found = known.findLast(({ fullKey }) => key === fullKey || fullKey.endsWith(`__${key}`));
  if (found) return found;
  const keys = new Set(known.map(({ name, fullKey }) => (key.includes("__") ? fullKey : bareName(name))));
  throw invalid(path, `is not a parameter of any step. ${suggest(key, [...keys])}`);
}

/**
 * The steps with some parameters or whole steps changed, as when a search's winner is adopted.
 * @param {Step[]} given
 * @param {Record<string, unknown>} setting Keyed like a grid.
 */
export function withParams(given, setting) {
  const named = Object.fromEntries(stepNames(given).map((name, index) => [name, given[index]]));
  const { steps, params } = replaceNamed(named, setting, ({ type }) => type);
  /** @type {Record<string, unknown>[]} */
  const changes = steps.map(() => ({}));
  for (const [key, value] of Object.entries(params)) {
    const { index, name } = resolveKey(steps, key);
    changes[index][name] = value;
  }
  return steps.map((step, index) => withValues(step, changes[index]));
}

/**
 * @param {string} path
 * @param {string} name
 * @param {unknown} value
 */
export function refusePrecomputed(path, name, value) {
  if (name !== "kernel" || !isPrecomputed(value)) return;
  throw invalid(path, 'is "precomputed", but the data of an experiment are features. Name a kernel instead.');
}

const fitOn = v.optional(
  v.picklist(["training-rows", "all-rows"], '"training-rows" or "all-rows"'),
  "training-rows",
);

/**
 * @param {unknown} value
 * @param {string} path
 * @param {boolean} isLast
 * @returns {Step}
 */
export function normalizeStep(value, path, isLast) {
  const given = parse(path, record('an object such as { "type": "SVC" }'), value);
  const type = oneOf(`${path}.type`, given.type, [...stepClasses.keys()]);
  const { role, schema, tags } = definitionOf({ type });
  if (isLast && role === "transformer" && !tags?.projects) {
    throw invalid(
      path,
      `is ${type}, which does not predict. End the steps with a model, such as SVC or Ridge.`,
    );
  }
  if (!isLast && role !== "transformer") {
    throw invalid(path, `is ${type}, a model, so it must be the last step. To compare models, use variants.`);
  }
  const checked = section(
    path,
    { type: v.literal(type), ...entriesOf(schema), fitOn, ...wrapperEntries },
    given,
  );
  const keys = normalizeWrapperKeys(checked, definitionOf({ type }), path);
  const step = /** @type {Step} */ (withoutWrapperKeys(checked));
  refusePrecomputed(`${path}.kernel`, "kernel", given.kernel);
  checkTogether(path, schema, step);
  if (!isLast) return step;
  if (step.fitOn === "all-rows") {
    throw invalid(
      `${path}.fitOn`,
      "is for transformers before the last step. To fit the model on all rows, set split.testSize to 0.",
    );
  }
  return { type, ...paramsOf(step), ...keys };
}

const EXPECTED = `a list of 1 to ${LIMITS.steps} steps, such as [{ "type": "SVC" }]`;
const list = v.pipe(
  v.array(v.unknown(), EXPECTED),
  v.minLength(1, EXPECTED),
  v.maxLength(LIMITS.steps, EXPECTED),
);

/**
 * @param {unknown} value
 * @param {string} [path]
 */
export function normalizeSteps(value, path = "steps") {
  const given = /** @type {Step[]} */ (parse(path, list, value));
  const steps = given.map((step, index) =>
    normalizeStep(step, pathTo(path, index), index === given.length - 1),
  );
  return steps.map((step, index) => withTaskParams(step, given[index], steps));
}

/**
 * A step with the defaults that depend on the task.
 * @param {Step} step Normalised.
 * @param {Step} given The same, as it was written.
 * @param {Step[]} steps
 * @returns {Step}
 */
export function withTaskParams(step, given, steps) {
  const task = taskOf(steps);
  const usual = Object.entries((task && definitionOf(step).taskParams?.[task]) ?? {});
  return { ...step, ...Object.fromEntries(usual.filter(([name]) => given[name] === undefined)) };
}
