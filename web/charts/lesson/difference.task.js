import { KernelscopeError } from "../../../js/inspect/index.js";
import { Run } from "../../engine/worker/run.js";

/**
 * How far apart the first two variants' outputs are on the first one's training rows.
 * @param {Run} run
 */
export default function difference({ experiment }) {
  const runs = [0, 1].map((i) => new Run({ ...experiment, ...experiment.variants[i] }, false));
  if (experiment.variants.length < 2 || runs.some(({ dataset }) => Number(dataset.classes?.length) > 2)) {
    throw new KernelscopeError("not-supported", "A difference needs two variants, of at most two classes.");
  }
  const { X } = runs[0].parts.train;
  const [first, second] = runs.map(
    ({ model, dataset }) =>
      /** @type {Float64Array} */ (dataset.classes ? model.decisionFunction(X) : model.predict(X)),
  );
  return {
    /** @type {number} */
    features: runs[0].predictor.nFeaturesIn,
    rows: X.rows,
    largest: first.reduce((most, value, i) => Math.max(most, Math.abs(value - second[i])), 0),
  };
}
