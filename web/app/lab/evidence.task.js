import { isFormula, usedNames } from "../../../js/inspect/index.js";

/**
 * A Gaussian process's settings, which the fit may have chosen, and how well they explain the training rows.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function evidence({ predictor }) {
  const { lengthScale, signalVariance, noiseVariance, logMarginalLikelihood } = /** @type {any} */ (
    predictor
  );
  const { params, kernelParams } = /** @type {any} */ (predictor);
  const named = usedNames(params).flatMap((name) =>
    typeof kernelParams[name] === "number" ? [[name, kernelParams[name]]] : [],
  );
  /** @type {Record<string, number>} */
  const settings = isFormula(params.kernel)
    ? Object.fromEntries(named)
    : { lengthScale, signalVariance, noiseVariance };
  return { settings, logMarginalLikelihood };
}
