import { expansionOf, lastStep, rowOf } from "../../../js/inspect/index.js";
import { originsOf } from "./origins.js";
import { featureNames } from "./projection.js";

/**
 * A linear model's weight on each feature, or a kernel model's on each training row that it keeps.
 * @param {import("./run.js").Run} run
 * @param {import("../../../js/inspect/index.js").Pipeline} [model] Another one, fitted on the run's training rows.
 */
export function weightsOf(run, model = run.model) {
  const { dataset, allParts } = run;
  const { numbers } = originsOf(run);
  const predictor = lastStep(model);
  const { weights, centers } = expansionOf(model);
  const { classes, support } = /** @type {{ classes?: ArrayLike<unknown>, support?: Int32Array }} */ (
    predictor
  );
  const labels = Array.from(classes ?? [], String);
  const pairs = () =>
    labels.flatMap((first, i) => labels.slice(i + 1).map((second) => `${first} against ${second}`));
  const titles = weights.rows === 1 ? ["Weight"] : support ? pairs() : labels;
  const rowNames = () =>
    Array.from({ length: weights.cols }, (_, j) => `row ${numbers[allParts.train.rows[support?.[j] ?? j]]}`);
  return {
    isDual: Boolean(centers),
    names: centers ? rowNames() : featureNames(dataset, model.steps.slice(0, -1)),
    outputs: titles.map((title, i) => ({ title, values: rowOf(weights, i).slice() })),
  };
}
