import {
  evidenceFor,
  KernelscopeError,
  linspace,
  rocAucScore,
  rocCurve,
  summarise,
} from "../../../js/inspect/index.js";
import { outOfFold } from "../../engine/worker/out-of-fold.js";

/**
 * @import { Label } from "../../../js/inspect/index.js"
 * @typedef {{ truth: number[], evidence: number[], weights: number[] }} Ranked
 */

const STEPS = 200;

/**
 * The highest true positive rate at each of some rising false positive rates.
 * @param {{ fpr: Float64Array, tpr: Float64Array }} curve
 * @param {Float64Array} rates
 */
function heightsAt({ fpr, tpr }, rates) {
  let corner = 0;
  return rates.map((rate) => {
    while (fpr[corner + 1] <= rate + 1e-12) corner++;
    if (corner === fpr.length - 1) return tpr[corner];
    const along = Math.max(0, rate - fpr[corner]) / (fpr[corner + 1] - fpr[corner]);
    return tpr[corner] + along * (tpr[corner + 1] - tpr[corner]);
  });
}

/** @param {Ranked} ranked */
const hasBothSides = ({ truth, weights }) =>
  [0, 1].every((side) => truth.some((own, row) => own === side && weights[row] > 0));

/**
 * One class against the rest: a curve for each fold that holds out both or, if none does, one for all their rows.
 * @param {Awaited<ReturnType<typeof outOfFold>>["folds"]} folds
 * @param {Label} label
 * @param {Float64Array} rates
 */
function curvesOf(folds, label, rates) {
  const ranked = folds.flatMap(({ y, weights, answers }, fold) => {
    if (!answers.classes?.includes(label)) return [];
    const truth = Array.from(/** @type {ArrayLike<Label>} */ (y), (own) => Number(own === label));
    return {
      fold,
      truth,
      evidence: [...evidenceFor(answers, label)],
      weights: truth.map((_, row) => weights?.[row] ?? 1),
    };
  });
  const isPooled = !ranked.some(hasBothSides);
  /** @param {keyof Ranked} key */
  const joined = (key) => ranked.flatMap((one) => one[key]);
  const pooled = () => ({
    fold: 0,
    truth: joined("truth"),
    evidence: joined("evidence"),
    weights: joined("weights"),
  });
  const curves = (isPooled ? [pooled()] : ranked)
    .filter(hasBothSides)
    .map(({ fold, truth, evidence, weights }) => ({
      fold,
      heights: heightsAt(rocCurve(truth, evidence, { sampleWeight: weights }), rates),
      area: rocAucScore(truth, evidence, { sampleWeight: weights }),
    }));
  if (curves.length === 0) return [];
  const summaries = Array.from(rates, (_, at) =>
    summarise(Float64Array.from(curves, ({ heights }) => heights[at])),
  );
  return {
    label,
    isPooled,
    curves,
    means: summaries.map(({ meanScore }) => meanScore),
    spreads: summaries.map(({ stdScore }) => stdScore),
    area: summarise(Float64Array.from(curves, ({ area }) => area)),
  };
}

/**
 * The ROC curves of the search's winner on the rows that its folds hold out, for each class.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {unknown} _options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function foldRoc(run, _options, work) {
  const { classes, folds } = await outOfFold(run, work);
  const rates = linspace(0, 1, STEPS + 1);
  const byClass = classes.flatMap((label, code) =>
    [curvesOf(folds, label, rates)].flat().map((one) => ({ ...one, code })),
  );
  if (byClass.length === 0) {
    throw new KernelscopeError("undefined-metric", "The folds hold out rows of only one class.", {
      values: { cause: "in-folds" },
    });
  }
  return { rates, byClass, foldCount: folds.length, positiveClass: run.dataset.positiveClass };
}
