import { brierScoreLoss, calibrationCurve, indicatorOf } from "../../../js/inspect/index.js";
import { lacking } from "../../engine/worker/lacking.js";
import { cutOf, givesProbabilities, judgedPart, scoresFor } from "../../engine/worker/threshold.js";
import { clamp } from "../../shared/numbers.js";

/**
 * @import { Label } from "../../../js/inspect/index.js"
 * @import { PartName, Run } from "../../engine/worker/run.js"
 */

/** With fewer rows a bin than this, its share is mostly chance. */
const ROWS_A_BIN = 20;
const BINS = { least: 3, most: 10 };

/**
 * One class against the rest.
 * @param {Run} run
 * @param {PartName} part
 * @param {Label} label
 */
function curveOf(run, part, label) {
  const { y, weights: sampleWeight } = /** @type {Run["parts"]["train"]} */ (run.parts[part]);
  const truth = indicatorOf(y, label);
  const chances = scoresFor(run.answers(part), label);
  const nBins = clamp(Math.round(y.length / ROWS_A_BIN), BINS.least, BINS.most);
  return {
    part,
    label,
    code: Number(run.dataset.classes?.indexOf(label)),
    ...calibrationCurve(truth, chances, { nBins, posLabel: 1, sampleWeight }),
    brier: brierScoreLoss(truth, chances, { labels: [0, 1], sampleWeight }),
  };
}

/**
 * With two classes a curve for each part, and with more one for each class.
 * @param {Run} run
 * @param {{ part?: string }} options
 */
export default function reliability(run, { part: wanted }) {
  if (!givesProbabilities(run)) throw lacking("probabilities");
  const part = judgedPart(run, wanted);
  const cut = cutOf(run);
  const curves = cut
    ? (wanted ? [part] : run.partNames).map((name) => curveOf(run, name, cut.positive))
    : (run.answers(part).classes ?? []).map((label) => curveOf(run, part, label));
  return { part, positive: cut?.positive, curves };
}
