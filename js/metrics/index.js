export {
  accuracyScore,
  balancedAccuracyScore,
  confusionMatrix,
  f1Score,
  matthewsCorrcoef,
  precisionScore,
  recallScore,
} from "./agreement.js";
export { calibrationCurve } from "./calibration.js";
export { correlationMatrix } from "./correlation.js";
export { brierScoreLoss, hingeLoss, logLoss } from "./losses.js";
export { averagePrecisionScore, precisionRecallCurve, rocAucScore, rocCurve } from "./ranking.js";
export { classificationReport } from "./report.js";
export { meanAbsoluteError, meanSquaredError, r2Score } from "./residuals.js";
