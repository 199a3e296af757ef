import { KernelscopeError, scorers, taskOf } from "../../../js/inspect/index.js";
import { pairedScores } from "../../engine/worker/paired.js";
import { Run } from "../../engine/worker/run.js";
import { keyOf } from "../../shared/keys.js";

/** @type {Record<string, string>} The score, of which more is better, for each metric whose name differs. */
const SCORINGS = {
  balancedAccuracy: "balanced_accuracy",
  matthews: "matthews_corrcoef",
  rocAuc: "roc_auc",
  averagePrecision: "average_precision",
  logLoss: "neg_log_loss",
  rmse: "neg_root_mean_squared_error",
  mse: "neg_mean_squared_error",
  mae: "neg_mean_absolute_error",
};

/**
 * @param {Run} run With `variants` among its needs.
 * @param {{ models: import("../../engine/worker/variants.js").ComparedModel[], metric: string,
 *   cv?: import("../../../js/inspect/index.js").Search["cv"] }} options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function pairedModels({ experiment }, { models, metric, cv }, work) {
  const runs = models.map((model) =>
    new Run({ ...experiment, ...experiment.variants[model.variant ?? -1] }, false).as(model),
  );
  const rows = new Set(runs.map(({ experiment: { data, split } }) => keyOf([data, split])));
  if (runs.length < 2 || rows.size > 1)
    throw new KernelscopeError(
      "not-supported",
      "To be paired, two models must have the same data and the same split.",
    );
  const unscored = models.find((_, at) => !taskOf(runs[at].experiment.steps));
  if (unscored)
    throw new KernelscopeError(
      "not-supported",
      `“${unscored.label}” learns without a target, so it has no score to pair. Choose another model.`,
    );
  const [run] = runs;
  const name = SCORINGS[metric] ?? metric;
  const scoring = (Number(run.dataset.classes?.length) > 2 && scorers[name].forManyClasses) || name;
  const pair = { models: runs.map((one) => one.experiment.steps), scoring, cv };
  return { ...(await pairedScores(run, pair, work)), names: models.map(({ label }) => label) };
}
