// The keys of a model's step that stand for a composite around it: `calibration`, `threshold` and `targetTransform`.
import * as v from "valibot";
import { isRecord } from "../../core/input.js";
import { finiteNumber, invalid, oneOf, parse, section, wrong } from "./check.js";

/**
 * @import { Definition } from "../../core/definition.js"
 * @import { Costs } from "../../selection/calibration/threshold-scores.js"
 * @import { Dataset } from "../stages/load.js"
 *
 * @typedef {{ scoring?: string, costs?: Costs }} ThresholdAim It has one of the two.
 * @typedef {{ calibration?: "sigmoid" | "isotonic", threshold?: number | ThresholdAim,
 *   targetTransform?: "standardize" | "log" }} WrapperKeys
 */

/** The scores that a threshold can be chosen for. Precision or recall alone would take an end of the range. */
export const THRESHOLD_SCORINGS = ["balanced_accuracy", "accuracy", "f1", "matthews_corrcoef"];

/** Like null, their absence means none, and that is how a normalised step says it. */
export const wrapperEntries = {
  calibration: v.nullish(v.picklist(["sigmoid", "isotonic"], '"sigmoid", "isotonic" or null')),
  threshold: v.nullish(v.unknown()),
  targetTransform: v.nullish(v.picklist(["standardize", "log"], '"standardize", "log" or null')),
};

const ROLES = { calibration: "classifier", threshold: "classifier", targetTransform: "regressor" };

const cost = v.optional(v.pipe(finiteNumber, v.gtValue(0, "a number above 0")), 1);

/**
 * @param {unknown} value
 * @param {string} path
 * @returns {ThresholdAim}
 */
function normalizeAim(value, path) {
  const any = v.nullish(v.unknown(), null);
  const { scoring, costs } = section(path, { scoring: any, costs: any }, value);
  if (costs === null) {
    return { scoring: oneOf(`${path}.scoring`, scoring ?? THRESHOLD_SCORINGS[0], THRESHOLD_SCORINGS) };
  }
  if (scoring !== null) throw invalid(path, "has both scoring and costs. Keep one of them.");
  return { costs: section(`${path}.costs`, { falsePositive: cost, falseNegative: cost }, costs) };
}

/**
 * Those that a step has, checked.
 * @param {Record<string, any>} given
 * @param {Definition} definition
 * @param {string} path
 * @returns {WrapperKeys}
 */
export function normalizeWrapperKeys(given, { type, role, tags }, path) {
  /** @type {Record<string, unknown>} */
  const keys = {};
  for (const [key, wanted] of Object.entries(ROLES)) {
    if ((given[key] ?? null) === null) continue;
    if (role !== wanted)
      throw invalid(`${path}.${key}`, `is for a ${wanted}, and ${type} is a ${role}. Remove it.`);
    keys[key] = given[key];
  }
  if (keys.threshold === undefined) return keys;
  const place = `${path}.threshold`;
  if (isRecord(keys.threshold)) return { ...keys, threshold: normalizeAim(keys.threshold, place) };
  const threshold = parse(place, finiteNumber, keys.threshold);
  if ((tags?.probabilities || keys.calibration) && !(threshold >= 0 && threshold <= 1)) {
    throw wrong(place, threshold, `from 0 to 1, since ${type} gives a probability`);
  }
  return keys;
}

/**
 * @template {Partial<Record<keyof WrapperKeys, unknown>>} Step
 * @param {Step} step
 */
export const withoutWrapperKeys = ({
  calibration: _curve,
  threshold: _cut,
  targetTransform: _map,
  ...rest
}) => rest;

/**
 * Whether a step's model cross-validates as it is fitted.
 * @param {WrapperKeys} step
 */
export const hasOwnFolds = ({ calibration, threshold }) => Boolean(calibration) || isRecord(threshold);

/**
 * The composites around a step's model, the innermost first: each one's type, its name for what it holds, and its
 * options. A calibration keeps one model, fitted on every row, so that the lab can look inside it.
 * @param {WrapperKeys} step
 * @param {Pick<Dataset, "positiveClass" | "roleValues">} [dataset]
 * @returns {{ type: string, holds: string, options: Record<string, any>, keepsGroups: boolean }[]} One that
 *   `keepsGroups` takes a `StratifiedGroupKFold` as its `cv`.
 */
export function compositesOf({ calibration, threshold, targetTransform }, dataset) {
  const posLabel = dataset?.positiveClass ?? null;
  const hasGroups = dataset?.roleValues.groups !== undefined;
  /** @type {[unknown, string, string, Record<string, unknown>, boolean?][]} */
  const all = [
    [calibration, "CalibratedClassifierCV", "estimator", { method: calibration, ensemble: false }, hasGroups],
    [typeof threshold === "number", "FixedThresholdClassifier", "estimator", { threshold, posLabel }],
    [
      isRecord(threshold),
      "TunedThresholdClassifierCV",
      "estimator",
      { ...Object(threshold), posLabel },
      hasGroups,
    ],
    [targetTransform, "TransformedTargetRegressor", "regressor", { transformer: targetTransform }],
  ];
  return all.flatMap(([isWanted, type, holds, options, keepsGroups = false]) =>
    isWanted ? { type, holds, options, keepsGroups } : [],
  );
}
