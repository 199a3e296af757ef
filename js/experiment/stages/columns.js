// What a table needs before the experiment's own steps. It is part of the model, so each fold learns its own.
import { ColumnTransformer, OneHotEncoder, Pipeline, SimpleImputer } from "../../estimators/index.js";
import { tagsOf } from "../format/steps.js";

/**
 * @import { Model } from "../../estimators/compose/delegate.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "./load.js"
 *
 * @typedef {object} ColumnPlan
 * @property {number[]} numbers These columns of X come first.
 * @property {boolean} imputesNumbers With their median; false leaves that to the experiment's own SimpleImputer.
 * @property {number[]} categories These get their commonest level where missing, and are one-hot encoded.
 */

/**
 * @param {Step[]} steps
 * @param {Dataset} dataset
 * @returns {ColumnPlan | null} Null if the steps can take X as it is.
 */
export function planColumns(steps, { encoding, hasMissing }) {
  /** @param {string} wanted */
  const columnsOf = (wanted) =>
    encoding.features.flatMap(({ kind }, column) => (kind === wanted ? column : []));
  const plan = {
    numbers: columnsOf("number"),
    imputesNumbers: !tagsOf(steps[0]).imputes,
    categories: columnsOf("category"),
  };
  return plan.categories.length > 0 || (hasMissing && plan.imputesNumbers) ? plan : null;
}

/**
 * @param {Step[]} steps
 * @param {Dataset} dataset
 * @returns {Model[]} One unfitted transformer, or none.
 */
export function columnSteps(steps, dataset) {
  const plan = planColumns(steps, dataset);
  if (!plan) return [];
  const median = new SimpleImputer({ strategy: "median" });
  if (plan.categories.length === 0) return [median];
  const oneHot = new Pipeline([new SimpleImputer({ strategy: "most_frequent" }), new OneHotEncoder()]);
  return [
    new ColumnTransformer([
      ["numbers", plan.imputesNumbers ? median : "passthrough", plan.numbers],
      ["categories", oneHot, plan.categories],
    ]),
  ];
}
