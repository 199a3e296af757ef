// What went wrong, in the page's words, from a warning's code and values. docs/warnings.md lists those.
import { counted, DOUBTS, definitionOf, METRICS, scorers } from "../../../js/inspect/index.js";
import { formatCount, formatNumber, formatScore, formatValue, listed, shorten } from "../../shared/format.js";
import { valueName } from "../labels.js";
import { quoted } from "./screen.js";

/**
 * @import { Warning } from "../../../js/inspect/index.js"
 * @import { Screen } from "./screen.js"
 * @typedef {(values: Record<string, any>, screen: Screen) => string} Wording
 */

/** @type {(type: string) => string} */
const step = (type) => quoted(definitionOf({ type }).title);
/** @type {(label: unknown) => string} */
const word = (label) => quoted(shorten(formatValue(label), 40));
/** @type {(count: number) => string} */
const rowsOf = (count) => counted(count, "row");
/** @type {(name: string) => string} */
const metric = (name) => quoted(scorers[name]?.title ?? name);
/** @type {Record<string, string>} */
const METRIC_TITLES = { ...METRICS.classification, ...METRICS.regression };

/** @type {(params: Record<string, unknown>, screen: Screen) => string} */
export const settingOf = (params, screen) =>
  listed(Object.entries(params).map(([key, value]) => `${screen.nameOf(key)} = ${valueName(value)}`));

/** @type {Wording} */
function doubtfulWinner({ cause, params, meanScore, sound, isSoundAtBaseline }, screen) {
  const other = sound
    ? `The best sound setting, ${settingOf(sound.params, screen)}, scores ${formatScore(sound.meanScore)}${isSoundAtBaseline ? ", no better than the baseline" : ""}.`
    : "No setting was sound.";
  return `The best setting, ${settingOf(params, screen)}, scores ${formatScore(meanScore)} but is doubtful: its fit ${DOUBTS[cause]}. ${other}`;
}

/** @type {Record<string, Wording>} By "code/cause", or else by code. */
export const PROBLEMS = {
  "diverged/overflow": ({ epochs }) =>
    `Gradient descent diverged, and was stopped after ${counted(epochs, "epoch")}.`,
  "diverged/swinging": () => "Gradient descent is diverging or swinging: its steps raise the loss.",
  "diverged/overshoot": () =>
    "Gradient descent leaps rather than descends, so the weights are huge and the probabilities mean nothing.",
  "not-converged/step-limit": ({ steps }) =>
    `The fit stopped after ${counted(steps, "step")}, before converging.`,
  "not-converged/rounding": () => "Rounding errors stopped the fit before it converged.",
  "ill-conditioned/singular": ({ rank, fullRank }) =>
    `The kernel matrix is singular or nearly so (rank ${formatCount(rank)} of ${formatCount(fullRank)}), so the solution with the smallest weights was used.`,
  "ill-conditioned/dependent-features": ({ rank, fullRank }) =>
    `The features are ill-conditioned (rank ${formatCount(rank)} of ${formatCount(fullRank)}): they nearly repeat each other or differ greatly in size, so part of what they say was lost.`,
  "ill-conditioned/condition": ({ condition }) =>
    `The fit is ill-conditioned (about ${formatNumber(condition, 1)}), so rounding may have spoilt it.`,
  "ill-conditioned/noise-added": ({ asked, used }, screen) =>
    `The kernel matrix is singular with a ${screen.nameOf("noiseVariance")} of ${formatNumber(asked)}, so ${formatNumber(used)} was used.`,
  "ill-conditioned/leave-one-out": ({ alpha }, screen) =>
    `Where ${screen.nameOf("alpha")} is ${formatNumber(alpha)} or less the kernel matrix is singular or nearly so, and the curve is missing or inaccurate.`,
  "ill-conditioned/large-kernel-values": () =>
    "The kernel values are so large, or the margin so narrow, that rounding may have spoilt the fit.",
  "ill-conditioned/no-margin": ({ nu }, screen) =>
    `Two classes overlap too much to leave a margin with a ${screen.nameOf("nu")} of ${formatNumber(nu)}, so no boundary parts them.`,
  "invalid-option/nu-too-large": ({ limit, label }, screen) =>
    `The class "${label}" is so small that ${screen.nameOf("nu")} can be at most about ${formatNumber(limit)}.`,
  "not-positive-definite/not-a-minimum": () =>
    "The kernel matrix is not positive definite, so this fit solves the equations but does not minimise the loss.",
  "not-positive-definite/directions-left-out": () =>
    "The kernel matrix is not positive definite, so the fit leaves out the directions in which the loss has no minimum.",
  "doubtful-winner": doubtfulWinner,
  "no-likelihood-maximum/unrelated-rows": () =>
    "The likelihood is highest when the rows say nothing about each other, so the model predicts a constant.",
  "no-likelihood-maximum/flat-target": () =>
    "The likelihood still rises at the longest length scale tried: the target is close to a constant or a plane.",
  "no-likelihood-maximum/constant-target": () =>
    "The target does not vary, so there is nothing to optimise, and the settings were kept.",
  "no-likelihood-maximum/still-rising": () =>
    "The likelihood was still rising when the search for its maximum stopped, so other starting values may do better.",
  "too-many-components": ({ nComponents, rows }) =>
    `${counted(nComponents, "component")} were asked of only ${rowsOf(rows)}, so every row was used. An exact kernel model costs no more.`,
  "empty-components": ({ found }) =>
    `With this kernel the rows vary in ${counted(found, "direction")}, so any further component is zero.`,
  "all-features-kept": ({ k, features }) =>
    `The best ${formatCount(k)} were asked of only ${counted(features, "feature")}, so all are kept.`,
  "invalid-option/score-function": (_, screen) =>
    `The ${screen.nameOf("scoreFunc")} of the step ${step("SelectKBest")} does not suit this target.`,
  "invalid-split/class-not-in-fold": ({ label }) =>
    `The class ${word(label)} has too few training rows: ${quoted("Calibration")} and a chosen ${quoted("Threshold")} need it in each of five folds.`,
  "invalid-split/too-few-groups": ({ groups }) =>
    `${quoted("Calibration")} and a chosen ${quoted("Threshold")} need five groups among the training rows, and there ${groups === 1 ? "is" : "are"} only ${groups}.`,
  "idle-threshold": () => "Every threshold scores the same, so the lowest was taken.",
  "empty-column": ({ columns, fill }) =>
    `${counted(columns.length, "feature has", "features have")} no value in any training row, and ${columns.length === 1 ? "was" : "were"} ${fill === null ? "left out" : `filled with ${formatValue(fill)}`}.`,
  "unseen-label": ({ label, rows }) =>
    `No training row has the class ${word(label)}, so the validation loss leaves out ${rowsOf(rows)}.`,
  "small-class": ({ label, rows, folds }) =>
    `The class ${word(label)} has only ${rowsOf(rows)} for ${folds} folds, so some folds test none of it.`,
  "nothing-simpler": () => "Nothing that is searched makes the model simpler, so the best score decided.",
  "small-grid": ({ nIter, settings }) =>
    `There ${settings === 1 ? "is" : "are"} only ${counted(settings, "setting")} for ${counted(nIter, "draw")}, so each was tried once.`,
  "idle-parameter": ({ key, other, otherValues }, screen) =>
    `The search varies ${screen.nameOf(key)}, which has no effect while the ${screen.nameOf(other)} is ${listed(otherValues.map(valueName), "or")}.`,
  "leak/all-rows": ({ type }) =>
    `The step ${step(type)} is fitted on all rows. It has seen the held-out ones, so their scores may be too good.`,
  "leak/shuffled-time": () =>
    "The split shuffles the rows, so the folds do not go forward in time: they train on the future.",
  "leak/same-seed": () => "The fresh points have the data's own seed, so they are not new.",
  "numbers-as-levels": ({ type }) =>
    `The step ${step(type)} turns every distinct number into a column. Categories are encoded without it.`,
  "undefined-metric/missing-class": ({ part, metrics = [] }) =>
    `The ${part} rows lack a class, so they have no ${
      listed(
        metrics.map((/** @type {string} */ name) => METRIC_TITLES[name] ?? name),
        "or",
      ) || "such curve"
    }.`,
  "undefined-metric/one-row": ({ part }) => `There is only one ${part} row, so some scores are not defined.`,
  "undefined-metric/in-folds": () => "The metric is not defined on a fold that lacks a class or has one row.",
  "unknown-option/no-weights": ({ type }) =>
    `The model ${step(type)} cannot weight rows. Choose another model, or no weights under ${quoted("Columns…")}.`,
  "one-class": ({ label }) => `Every training row has the class ${word(label)}, and a classifier needs two.`,
  "too-many-classes": ({ classes, most }) =>
    `The target has ${formatCount(classes)} different values, and a classifier takes at most ${formatCount(most)}.`,
  "invalid-split/more-folds-than-rows": ({ rows, folds }) => `${rowsOf(rows)} cannot fill ${folds} folds.`,
  "invalid-split/more-folds-than-class-rows": ({ rows, folds }) =>
    `No class has a row for each of ${folds} folds: the largest has ${rows}.`,
  "invalid-split/more-folds-than-groups": ({ groups, folds }) =>
    `${counted(groups, "group")} cannot fill ${folds} folds.`,
  "invalid-split/nothing-left": ({ unit }) => `Leaving out the only ${unit} leaves none to train on.`,
  "invalid-split/no-past": ({ rows, folds }) =>
    `With ${folds} folds forward in time and their gap, none of the ${rowsOf(rows)} is left for the first to train on.`,
  "too-large/folds": ({ rows, folds }) =>
    `Cutting ${rowsOf(rows)} into ${counted(folds, "fold")} takes too much memory. Use fewer folds, or another kind.`,
  "invalid-split/empty-part": ({ rows }) => `Splitting ${rowsOf(rows)} in this way leaves a part with none.`,
  "invalid-split/class-of-one": ({ label }) =>
    `The class ${word(label)} is down to one row, so it cannot be shared among the parts.`,
  "invalid-split/part-smaller-than-classes": ({ rows, classes }) =>
    `A part of ${rowsOf(rows)} cannot hold all ${classes} classes.`,
  "invalid-input/negative-features": ({ kernel }) =>
    `The ${valueName(kernel)} kernel needs features of 0 or more, and some here are negative.`,
  "invalid-option/scoring-probabilities": ({ scoring }) =>
    `The metric ${metric(scoring)} needs probabilities, and this model gives none.`,
  "invalid-option/scoring-classes": ({ scoring }) => `The metric ${metric(scoring)} is for two classes.`,
  "invalid-option/too-many-components": ({ nComponents, most }) =>
    `These data have at most ${counted(most, "principal component")}, not ${formatCount(nComponents)}.`,
  "invalid-option/no-way-back": () =>
    "The way back applies the kernel to the components, and this kernel cannot take their negative values.",
  "invalid-option/threshold-classes": ({ classes }) =>
    `A threshold is for two classes, and these data have ${formatCount(classes)}.`,
  "invalid-input/asymmetric": () =>
    "No model can be fitted with this formula, since it is not symmetric. Make it treat x and z alike.",
  "invalid-input/not-positive": ({ value }) =>
    `The model learns the logarithm of the target, and the value ${formatNumber(value)} has none.`,
  "invalid-input/unseen-class": ({ label }) =>
    `The model was trained on no row of the class ${word(label)}, so this metric cannot score it.`,
  "invalid-option/no-terms": ({ degree }) => `Polynomial features of degree ${degree} leave no terms here.`,
  "too-large/memory": () => "This needs more than the gigabyte of memory that one step may use.",
  "too-large/terms": ({ degree, features, most }) =>
    `Degree ${degree} on ${counted(features, "feature")} makes more than ${counted(most, "term")}, which is the limit.`,
  "too-large/levels": ({ levels, most }) =>
    `The step ${step("OneHotEncoder")} would make ${counted(levels, "column")} of one feature, and the limit is ${formatCount(most)}.`,
  "too-large/fits": ({ fits, most }) =>
    `This takes ${counted(fits, "fit")}, and the limit is ${formatCount(most)}.`,
  "invalid-experiment/too-many-fits": ({ fits, most }) =>
    `That search would take ${counted(fits, "fit")}, and the limit is ${formatCount(most)}.`,
  "invalid-experiment/too-many-candidates": ({ candidates, most }) =>
    `That grid would have ${counted(candidates, "setting")}, and the limit is ${formatCount(most)}.`,
  "invalid-experiment/too-much-data": ({ most }) =>
    `That is too much data: the limits are ${rowsOf(most.rows)}, ${counted(most.columns, "feature")} and ${counted(most.cells, "value")} in all.`,
  "invalid-experiment/fractional-rows": ({ value }) =>
    `${formatNumber(value)} is neither a share below 1 nor a whole number of rows.`,
  "invalid-experiment/unshuffled": () => "Only a shuffled split can be stratified.",
  "invalid-experiment/empty-range": () => "The first value of a range must be below the last.",
  "invalid-experiment/searched-leak": () => "A step that is fitted once, on all rows, cannot be searched.",
  "invalid-experiment/nested-validation": () =>
    "Nested cross-validation needs folds, and this search is scored on the validation rows.",
  "invalid-experiment/no-validation-rows": () =>
    "The search is scored on the validation rows, so there must be some.",
  "invalid-experiment/too-many-folds": ({ folds, most }) =>
    `With the repeats that makes ${counted(folds, "fold")}, and the limit is ${counted(most, "fold")}.`,
  "invalid-experiment/parts-groups": () => "This kind of folds would part the rows of a group.",
  "invalid-experiment/one-row-scoring": () =>
    "Leaving one row out tests one row at a time, and this metric needs several.",
  "invalid-experiment/no-groups": () =>
    "The search's folds keep groups together, so a column must give the groups.",
  overflow: () => "The numbers grew too large to compute with.",
  "out-of-memory": () => "This device ran out of memory.",
  "no-convergence": () => "A matrix could not be factorised.",
  "not-supported/lack": ({ lack }) => `This model has no ${lack}, so there is nothing to show here.`,
  "guessed-target": ({ target, passedOver }) =>
    `${word(target)} was taken as the column to predict${passedOver ? `, since ${word(passedOver)} never changes` : ""}.`,
  "left-out": ({ reasons }) => `Left out of the features: ${reasons}.`,
};

/** @type {Record<string, string>} */
const CHECKS = { nested: "Nested cross-validation", permutations: "Shuffled labels" };

/** Where it arose, if it sums up many fits. @param {Record<string, any>} values */
function leadOf({ searches, fits, noWinner }) {
  const share = fits?.of && `${formatCount(fits.count)} of ${counted(fits.of, "fit")}`;
  return [
    searches &&
      `${CHECKS[searches.check]}, in ${searches.count} of ${counted(searches.of, "search", "searches")}: `,
    noWinner && "No setting has a score on every fold, so none can win. ",
    share && !noWinner && `${share} ${fits.failed ? "got no score" : "had a warning"}. `,
  ]
    .filter(Boolean)
    .join("");
}

/** The key of a report's wording, if it has one. @param {Warning} report */
export function kindOf({ code, values }) {
  if (!values) return undefined;
  const cause = values.cause ?? ((values.fits || values.noWinner) && "in-folds");
  return [`${code}/${cause}`, code].find((key) => Object.hasOwn(PROBLEMS, key));
}

/**
 * One with no wording here is the page's own, or names nothing but the user's data, and is shown as it is.
 * @param {Warning} report
 * @param {Screen} screen
 */
export function problemOf(report, screen) {
  const kind = kindOf(report);
  const { values = {}, problem, message } = report;
  return kind ? leadOf(values) + PROBLEMS[kind](values, screen) : (problem ?? message);
}
