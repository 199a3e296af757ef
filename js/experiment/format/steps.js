import * as v from "valibot";
import { show, suggest } from "../../core/errors.js";
import { bareName, keyedSchema, withValues } from "../../core/keys.js";
import { estimatorClasses } from "../../estimators/catalog.js";
import { nameSteps } from "../../estimators/compose/replace-steps.js";
import { LIMITS } from "../limits.js";
import {
  checkTogether,
  entriesOf,
  finiteNumber,
  invalid,
  oneOf,
  parse,
  pathTo,
  record,
  section,
  wrong,
} from "./check.js";

/**
 * @typedef {{ type: string, fitOn?: "training-rows" | "all-rows", threshold?: number,
 *   targetTransform?: "standardize" | "log", [param: string]: unknown }} Step
 * @typedef {"classification" | "regression"} Task
 */

/** Composites hold other estimators, which the format spells as `steps` and `search` instead. */
export const stepClasses = new Map(
  [...estimatorClasses].filter(([, Class]) => !["composite", "detector"].includes(Class._definition.role)),
);

/** @param {{ type: string }} step */
export const classOf = ({ type }) =>
  /** @type {NonNullable<ReturnType<typeof stepClasses.get>>} */ (stepClasses.get(type));

/** @param {{ type: string }} step */
export const definitionOf = (step) => classOf(step)._definition;

/** @param {{ type: string }} step */
export const tagsOf = (step) => definitionOf(step).tags ?? {};

/**
 * Every parameter of a step that has a key, the entries of `kernelParams` included.
 * @param {Step} step
 */
export const schemaOf = (step) => keyedSchema(definitionOf(step).schema, step);

/**
 * The options of a step's constructor.
 * @param {Step} step
 */
export const paramsOf = ({ type: _type, fitOn: _fitOn, threshold: _cut, targetTransform: _map, ...params }) =>
  params;

/**
 * The composite that a step's `threshold` or `targetTransform` stands for, and what that calls the step's model.
 * @param {Step} step
 */
export function wrapperOf({ threshold, targetTransform }) {
  if (threshold !== undefined)
    return /** @type {const} */ ({ type: "FixedThresholdClassifier", holds: "estimator" });
  if (targetTransform)
    return /** @type {const} */ ({ type: "TransformedTargetRegressor", holds: "regressor" });
  return null;
}

/**
 * A parameter's key in the pipeline that the steps become.
 * @param {Step[]} steps
 * @param {string[]} names Of that pipeline's steps, which end like `steps`.
 * @param {number} index In `steps`.
 * @param {string} name
 */
export const pipelineKey = (steps, names, index, name) =>
  [names.at(index - steps.length), wrapperOf(steps[index])?.holds, name].filter(Boolean).join("__");

/**
 * @param {Step[]} steps
 * @returns {Task}
 */
export const taskOf = (steps) =>
  definitionOf(steps[steps.length - 1]).role === "classifier" ? "classification" : "regression";

/**
 * How many leading steps see every row. A step can only be fitted on what the earlier ones pass on, so one that
 * leaks takes them with it.
 * @param {Step[]} steps
 */
export const leakingCount = (steps) => steps.findLastIndex((step) => step.fitOn === "all-rows") + 1;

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
 * The steps with some parameters changed, as when a search's winner is adopted.
 * @param {Step[]} steps
 * @param {Record<string, unknown>} params Keyed like a grid.
 */
export function withParams(steps, params) {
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
  if (name !== "kernel" || value !== "precomputed") return;
  throw invalid(path, 'is "precomputed", but the data of an experiment are features. Name a kernel instead.');
}

const fitOn = v.optional(
  v.picklist(["training-rows", "all-rows"], '"training-rows" or "all-rows"'),
  "training-rows",
);

/** A model's own keys. Like null, their absence means none, and that is how a normalised step says it. */
const modelEntries = {
  threshold: v.nullish(finiteNumber),
  targetTransform: v.nullish(v.picklist(["standardize", "log"], '"standardize", "log" or null')),
};

/**
 * @param {{ type: string, threshold?: number | null, targetTransform?: Step["targetTransform"] | null }} step
 * @param {string} path
 * @returns {Pick<Step, "threshold" | "targetTransform">}
 */
function modelKeys({ type, threshold = null, targetTransform = null }, path) {
  const { role, tags } = definitionOf({ type });
  if (threshold !== null && role !== "classifier") {
    throw invalid(`${path}.threshold`, `is for a classifier, and ${type} is a ${role}. Remove it.`);
  }
  if (targetTransform !== null && role !== "regressor") {
    throw invalid(`${path}.targetTransform`, `is for a regressor, and ${type} is a ${role}. Remove it.`);
  }
  if (threshold !== null && tags?.probabilities && !(threshold >= 0 && threshold <= 1)) {
    throw wrong(`${path}.threshold`, threshold, `from 0 to 1, since ${type} gives a probability`);
  }
  return { ...(threshold !== null && { threshold }), ...(targetTransform !== null && { targetTransform }) };
}

/**
 * @param {unknown} value
 * @param {string} path
 * @param {boolean} isLast
 * @returns {Step}
 */
function normalizeStep(value, path, isLast) {
  const given = parse(path, record('an object such as { "type": "SVC" }'), value);
  const type = oneOf(`${path}.type`, given.type, [...stepClasses.keys()]);
  const { role, schema } = definitionOf({ type });
  if (isLast && role === "transformer") {
    throw invalid(
      path,
      `is ${type}, which does not predict. End the steps with a model, such as SVC or Ridge.`,
    );
  }
  if (!isLast && role !== "transformer") {
    throw invalid(path, `is ${type}, a model, so it must be the last step. To compare models, use variants.`);
  }
  const { threshold, targetTransform, ...step } = section(
    path,
    { type: v.literal(type), ...entriesOf(schema), fitOn, ...modelEntries },
    given,
  );
  const keys = modelKeys({ type, threshold, targetTransform }, path);
  refusePrecomputed(`${path}.kernel`, "kernel", given.kernel);
  checkTogether(path, schema, step);
  if (!isLast) return step;
  if (step.fitOn === "all-rows") {
    throw invalid(
      `${path}.fitOn`,
      "is for transformers. To fit the model on all rows, set split.testSize to 0.",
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
export const normalizeSteps = (value, path = "steps") =>
  parse(path, list, value).map((step, index, all) =>
    normalizeStep(step, pathTo(path, index), index === all.length - 1),
  );
