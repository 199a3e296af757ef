// How a Python script gives the rows' weights to scikit-learn: by metadata routing, where each step and score asks.
// A model that needs the rows' groups gets them in the same way.
import { applies } from "../../core/schema.js";
import { definitionOf } from "../format/steps.js";
import { modelTakesGroups } from "../row-plan.js";

/**
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "../stages/load.js"
 */

/** A decorator, so that the setting ends with the script. */
export const ROUTING = "@config_context(enable_metadata_routing=True)";

/** @param {Dataset} dataset */
export const isWeighted = ({ roleValues }) => roleValues.weights !== undefined;

/** @type {typeof modelTakesGroups} */
export const isRouted = (experiment, dataset) => isWeighted(dataset) || modelTakesGroups(experiment, dataset);

/**
 * The names of what a fit on the training rows is given besides them, each with its variable.
 * @param {Dataset} dataset
 * @param {boolean} withGroups
 */
const rowValues = (dataset, withGroups) => [
  ...(withGroups ? [["groups", "groups_train"]] : []),
  ...(isWeighted(dataset) ? [["sample_weight", "weights_train"]] : []),
];

/**
 * Those as the last arguments of `fit`.
 * @param {Parameters<typeof rowValues>} given
 */
export const fitArguments = (...given) =>
  rowValues(...given)
    .map(([name, variable]) => `, ${name}=${variable}`)
    .join("");

/**
 * Those as the `params` of a cross-validation, or false if there are none.
 * @param {Parameters<typeof rowValues>} given
 */
export function paramsCode(...given) {
  const entries = rowValues(...given).map(([name, variable]) => `"${name}": ${variable}`);
  return entries.length > 0 && `{${entries.join(", ")}}`;
}

/**
 * A last argument that gives these weights, or nothing.
 * @param {Dataset} dataset
 * @param {string} [variable]
 */
export const weighting = (dataset, variable = "weights_train") =>
  isWeighted(dataset) ? `, sample_weight=${variable}` : "";

/** @param {string} code Of an estimator. */
export const askingForWeights = (code) => `${code}.set_fit_request(sample_weight=True)`;

/** @param {string} code Of a score: its name, a call of `make_scorer`, or a function of the model. */
export function weightedScoring(code) {
  const scorer = code.startsWith('"') ? `get_scorer(${code})` : code;
  return /^(get|make)_scorer/.test(scorer)
    ? `${scorer}.set_score_request(sample_weight=True)`
    : `WeightedScorer(${code})`;
}

/**
 * Whether scikit-learn's own class would work out one of the step's settings without the weights.
 * @param {Step} step
 * @param {Map<string, unknown>} searched The grid's entries for this step, by parameter.
 */
export function overlooksWeights(step, searched) {
  /** @param {string} name */
  const tried = (name) => [searched.get(name) ?? step[name]].flat();
  const { gamma } = definitionOf(step).schema;
  const usesGamma = gamma && (searched.has("kernel") || applies(gamma, step));
  return tried("classWeight").includes("balanced") || (usesGamma && tried("gamma").includes("scale"));
}
