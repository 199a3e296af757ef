// What is likeliest to be wrong with a fitted model, and its cure. docs/warnings.md describes each diagnosis.

import { show, warning } from "../../core/errors.js";
import { readable } from "../../core/remedies.js";
import { tally } from "../../tables/table.js";
import { taskOf } from "../format/steps.js";
import { bestCure, firstOfBest, isUseful, withCure } from "./cures.js";
import { Examination } from "./examination.js";
import { giveaway } from "./giveaway.js";
import { curvedModels, freerModels, simplerModels } from "./moves.js";
import { hiddenClass } from "./rare-class.js";
import { sortedRows } from "./sorted-rows.js";
import { suspectsIn } from "./suspects.js";
import { isUnfinished, unlessRefused } from "./trial.js";
import { isAtBaseline, METRICS, markOf, markText, momentsOf, scoreText } from "./yardstick.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Mark } from "./yardstick.js"
 */

/** On fewer training rows than this, no number is evidence of much. */
const FEWEST_ROWS = 10;
/** Predictions that vary by less than this share of the target's spread are all but the same. */
const FLAT = 0.01;
/** A model with less skill than this is so far off that a cure is worth having even if it then learns nothing. */
const FAR_OFF = -1;
/** Gaps in skill. The second is worth a word even where no setting closes it. */
const [WIDE_GAP, HUGE_GAP] = [0.4, 0.6];
const NO_CURE =
  "None of the usual changes helped in a trial, so the features may say little about the target.";

/**
 * A scale or a kernel width that does not suit the data.
 * @param {Examination} examination
 */
function unsuitedSetting(examination) {
  const suspects = suspectsIn(examination);
  if (suspects.length === 0) return null;
  if (!examination.inTrial()) {
    // With no trial, only a model that fails on its own training rows is evidence enough.
    const likeliest = suspects.findLast(({ code }) => code === "unscaled-target") ?? suspects[0];
    return isAtBaseline(examination.training())
      ? withCure(examination, likeliest, { remedy: likeliest.cures[0] })
      : null;
  }
  const cured = suspects.flatMap((suspect) => {
    const cure = bestCure(examination, suspect.cures);
    if (!cure) return [];
    const isRescue = cure.mark.skill > FAR_OFF / 4 && Number(examination.heldOut()?.skill) < FAR_OFF;
    return isRescue || !isAtBaseline(cure.mark) ? { suspect, ...cure } : [];
  });
  const best = firstOfBest(cured, 1);
  if (best) return withCure(examination, best.suspect, best);
  // A bad width hides the cure of the target's scale, and the other way round.
  const [target, width] = [/^unscaled-target/, /^kernel/].map((kind) =>
    suspects.find(({ code }) => kind.test(code)),
  );
  const both = target && width && examination.after([target.cures[0], width.cures[0]]);
  const helps = both && examination.isCure(both) && !isAtBaseline(both);
  return helps ? withCure(examination, target, { remedy: target.cures[0] }) : null;
}

/**
 * Another model is offered only where no setting of this one helps.
 * @param {Examination} examination
 * @param {import("../../core/remedies.js").Remedy[]} settings
 */
function cureForUseless(examination, settings) {
  const cure = bestCure(examination, settings);
  return isUseful(cure) ? cure : bestCure(examination, curvedModels(examination));
}

/** @param {Examination} examination */
function constantPredictions(examination) {
  const { dataset, onTraining, train } = examination;
  const { predicted, y } = onTraining;
  const isConstant = dataset.classes
    ? tally(predicted, 1).size === 1
    : momentsOf(predicted).spread < FLAT * momentsOf(y).spread;
  // Beside a rare class, one answer for all is what accuracy rewards.
  if (!isConstant || hiddenClass(examination)) return null;
  const [prediction] = predicted;
  const answer = dataset.classes ? show(prediction) : `about ${readable(prediction)}`;
  const finding = {
    code: "constant-predictions",
    problem: `The model answers ${answer} for every one of its ${readable(train.y.length)} training rows.`,
    values: { prediction, rows: train.y.length },
  };
  const cure = cureForUseless(examination, freerModels(examination));
  if (isUseful(cure)) return withCure(examination, finding, cure);
  const problem = examination.inTrial() ? `${finding.problem} ${NO_CURE}` : finding.problem;
  return warning(finding.code, problem, finding);
}

/**
 * @param {Examination} examination
 * @param {boolean} isUseless Whether it is no better than the baseline.
 */
function overfitting(examination, isUseless) {
  const [training, heldOut] = [examination.training(), examination.heldOut()];
  if (!heldOut || !examination.isGap(heldOut)) return null;
  // A gap that a trial does not repeat comes from the luck of the split, or from held-out rows of another kind.
  const inTrial = examination.mark(examination.inTrial());
  if (inTrial && !examination.isGap(inTrial)) return null;
  const { metric, score, source } = heldOut;
  const finding = {
    code: "overfitting",
    problem: `The model overfits: its ${METRICS[metric].words} is ${markText(training)}, but ${markText(heldOut)}.`,
    values: { metric, train: training.score, score, source },
  };
  const gap = training.skill - heldOut.skill;
  // The plainer the fault, the less a cure has to prove.
  const share = gap >= HUGE_GAP ? 0.1 : gap >= WIDE_GAP ? 0.5 : 1;
  const cure = bestCure(examination, simplerModels(examination.experiment.steps), share);
  if (isUseful(cure)) return withCure(examination, finding, cure);
  const isHuge = !isUseless && gap >= HUGE_GAP;
  return isHuge ? withCure(examination, finding, { remedy: { action: "more-rows" } }) : null;
}

/**
 * The score that is no better than the baseline's, if there is one.
 * @param {Examination} examination
 */
function uselessMark(examination) {
  const mark = examination.heldOut() ?? examination.training();
  if (!isAtBaseline(mark)) return null;
  // A model that weighs the classes gives up accuracy on purpose, and one that ignores the rarest may know the rest.
  const reading = examination.dataset.classes && examination.unseen();
  const other = mark.metric === "accuracy" ? "balancedAccuracy" : "accuracy";
  if (reading && !isAtBaseline(markOf(reading, other))) return null;
  // A few validation rows can be unlucky.
  const inTrial = mark.skill > 0 && examination.mark(examination.inTrial());
  return inTrial && inTrial.rows > mark.rows && !isAtBaseline(inTrial) ? null : mark;
}

/**
 * @param {Examination} examination
 * @param {Mark} mark
 * @param {boolean} isExplained
 */
function belowBaseline(examination, mark, isExplained) {
  const { dataset, experiment, onTraining } = examination;
  const { metric, score, baseline, source } = mark;
  const usual = dataset.classes ? show(onTraining.usual) : "the mean";
  const problem =
    `The model is ${score > baseline + 0.001 ? "hardly" : "no"} better than always answering ${usual}: its ` +
    `${METRICS[metric].words} is ${markText(mark)}, against ${scoreText(baseline)}.`;
  const finding = { code: "below-baseline", problem, values: { metric, score, baseline, source } };
  const inTrial = !isExplained && examination.mark(examination.inTrial());
  if (!inTrial) return warning(finding.code, problem, finding);
  if (!isAtBaseline(inTrial)) {
    const aside = `It scores ${markText(inTrial)}, so the split may be unlucky, or the two sets of rows differ in kind.`;
    return warning(finding.code, `${problem} ${aside}`, finding);
  }
  const { steps } = experiment;
  const cure = cureForUseless(examination, [...freerModels(examination), ...simplerModels(steps)]);
  if (isUseful(cure)) return withCure(examination, finding, cure);
  return warning(finding.code, `${problem} ${NO_CURE}`, finding);
}

/** @param {Examination} examination */
function examine(examination) {
  // Either of these makes every score meaningless, so nothing more can be read from them.
  const flaw = giveaway(examination) ?? sortedRows(examination);
  if (flaw) return [flaw];
  const useless = uselessMark(examination);
  // Its warning gives the cause already.
  const isWarned = isUnfinished(examination.model);
  const cause = isWarned
    ? null
    : (unsuitedSetting(examination) ??
      constantPredictions(examination) ??
      overfitting(examination, Boolean(useless)) ??
      hiddenClass(examination));
  const symptom = useless && belowBaseline(examination, useless, isWarned || Boolean(cause));
  return [cause, symptom].flatMap((one) => one ?? []);
}

/**
 * @param {import("./examination.js").Subject} subject
 * @returns {Warning[]} At most one cause, and then `below-baseline` if that holds too.
 */
export function diagnose(subject) {
  const { y } = subject.parts.train;
  if (!taskOf(subject.experiment.steps) || y.length < FEWEST_ROWS || tally(y, 1).size < 2) return [];
  return unlessRefused(() => examine(new Examination(subject))) ?? [];
}
