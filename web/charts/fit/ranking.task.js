import {
  averagePrecisionScore,
  confusionMatrix,
  evidenceFor,
  KernelscopeError,
  precisionRecallCurve,
  rocAucScore,
  rocCurve,
} from "../../../js/inspect/index.js";
import { cutOf, judgedPart } from "../../engine/worker/threshold.js";
import { requireClasses } from "./common/classes.js";

/**
 * @import { Label } from "../../../js/inspect/index.js"
 * @import { PartName, Run } from "../../engine/worker/run.js"
 */

const MOST_CORNERS = 600;

/** @param {Float64Array} values */
const thinned = (values) =>
  values.length <= MOST_CORNERS
    ? values
    : Float64Array.from(
        { length: MOST_CORNERS },
        (_, i) => values[Math.round((i * (values.length - 1)) / (MOST_CORNERS - 1))],
      );

/**
 * @param {Run} run
 * @param {PartName} part
 * @param {Label} label
 */
const truthOf = (run, part, label) =>
  Float64Array.from(/** @type {ArrayLike<Label>} */ (run.parts[part]?.y), (own) => Number(own === label));

/**
 * The rows, or their weights, by whether they are of the class and whether they are called so.
 * @param {Float64Array} truth
 * @param {Float64Array} called
 * @param {Float64Array} [sampleWeight]
 */
function outcomesOf(truth, called, sampleWeight) {
  const [rejections, alarms, misses, hits] = confusionMatrix(truth, called, {
    labels: [0, 1],
    sampleWeight,
  }).data;
  return { hits, alarms, positives: hits + misses, negatives: alarms + rejections };
}

/**
 * One class against the rest; nothing if either is missing from these rows or the model never saw the class.
 * @param {Run} run
 * @param {PartName} part
 * @param {Label} label
 * @param {boolean} isRoc
 */
function curveOf(run, part, label, isRoc) {
  const truth = truthOf(run, part, label);
  const answers = run.answers(part);
  if (!truth.includes(0) || !truth.includes(1) || !answers.classes?.includes(label)) return [];
  const evidence = evidenceFor(answers, label);
  const sampleWeight = run.parts[part]?.weights;
  const { positives, negatives } = outcomesOf(truth, truth, sampleWeight);
  const found = /** @type {Record<string, Float64Array>} */ (
    (isRoc ? rocCurve : precisionRecallCurve)(truth, evidence, { dropIntermediate: false, sampleWeight })
  );
  const isLogit = answers.probabilities && answers.classes.length === 2;
  // Precision-recall has no threshold for its last point.
  const cuts = isRoc ? found.thresholds : Float64Array.from([...found.thresholds, Infinity]);
  // Halfway to the next score down, so that rounding a threshold keeps its point.
  const between = cuts.map((cut, i) => {
    const below = cuts[i + (isRoc ? 1 : -1)] ?? cut - 0.02;
    return cut === Infinity ? below + 0.01 : (cut + below) / 2;
  });
  return {
    part,
    label,
    code: Number(run.dataset.classes?.indexOf(label)),
    xs: thinned(found.fpr ?? found.recall),
    ys: thinned(found.tpr ?? found.precision),
    thresholds: thinned(isLogit ? between.map((logit) => 1 / (1 + Math.exp(-logit))) : between),
    area: (isRoc ? rocAucScore : averagePrecisionScore)(truth, evidence, { sampleWeight }),
    prevalence: positives / (positives + negatives),
  };
}

/**
 * Where the threshold puts the model on its curve.
 * @param {Run} run
 * @param {PartName} part
 * @param {NonNullable<ReturnType<typeof cutOf>>} cut
 * @param {boolean} isRoc
 */
function operatingPoint(run, part, cut, isRoc) {
  const truth = truthOf(run, part, cut.positive);
  const predicted = run.answers(part).predicted;
  const called = truth.map((_, i) => Number(predicted[i] === cut.positive));
  const { hits, alarms, positives, negatives } = outcomesOf(truth, called, run.parts[part]?.weights);
  return isRoc
    ? { x: alarms / negatives, y: hits / positives }
    : { x: hits / positives, y: hits + alarms > 0 ? hits / (hits + alarms) : 1 };
}

/**
 * ROC or precision-recall curves: with two classes one for each part, and with more one for each class.
 * @param {Run} run
 * @param {{ isRoc: boolean, countsMisses?: boolean, part?: string }} options With `countsMisses`, the false negative
 *   rate goes up in place of the true positive rate.
 */
export default function ranking(run, { isRoc, countsMisses, part: wanted }) {
  const classes = requireClasses(run);
  const part = judgedPart(run, wanted);
  const cut = cutOf(run);
  const curves = cut
    ? (wanted ? [part] : run.partNames).flatMap((name) => curveOf(run, name, cut.positive, isRoc))
    : classes.flatMap((label) => curveOf(run, part, label, isRoc));
  if (!curves.some((curve) => curve.part === part)) {
    throw new KernelscopeError("undefined-metric", `The ${part} rows hold only one class.`, {
      values: { cause: "missing-class", part },
      remedies: [{ action: "stratify", to: true }, { action: "resize-split" }, { action: "more-rows" }],
    });
  }
  const point = cut && operatingPoint(run, part, cut, isRoc);
  const heightOf = (/** @type {number} */ rate) => (countsMisses ? 1 - rate : rate);
  return {
    part,
    cut,
    curves: curves.map((curve) => ({ ...curve, ys: curve.ys.map(heightOf) })),
    point: point && { ...point, y: heightOf(point.y) },
  };
}
