import { isFormula, usedNames } from "../../../js/inspect/index.js";
import { modelOf } from "../../shared/steps.js";

/**
 * A Gaussian process's settings, which the fit may have chosen, and how well they explain the training rows. More than two classes have a value each.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function evidence({ predictor, experiment }) {
  const { lengthScale, signalVariance, noiseVariance, kernelParams, logMarginalLikelihood } =
    /** @type {any} */ (predictor);
  const model = modelOf(experiment);
  /** @type {Record<string, number | number[]>} */
  const settings = isFormula(model.kernel)
    ? Object.fromEntries(
        usedNames(model).map((name) => [
          `kernelParams__${name}`,
          Array.isArray(kernelParams) ? kernelParams.flatMap((own) => own[name]) : kernelParams[name],
        ]),
      )
    : { lengthScale, signalVariance, ...(noiseVariance !== undefined && { noiseVariance }) };
  return { settings, logMarginalLikelihood };
}
