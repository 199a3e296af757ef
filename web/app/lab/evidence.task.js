/**
 * A Gaussian process's settings, which the fit may have chosen, and how well they explain the training rows.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function evidence({ predictor }) {
  const { lengthScale, signalVariance, noiseVariance, logMarginalLikelihood } = /** @type {any} */ (
    predictor
  );
  return { settings: { lengthScale, signalVariance, noiseVariance }, logMarginalLikelihood };
}
