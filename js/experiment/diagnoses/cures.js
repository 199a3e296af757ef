// Choosing among cures by trying them, and saying what the trial showed.
import { warning } from "../../core/errors.js";
import { searchedOf } from "../format/searched.js";
import { isAtBaseline, METRICS, notable, scoreText } from "./yardstick.js";

/**
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Examination } from "./examination.js"
 * @import { Suspect } from "./suspects.js"
 * @import { Mark } from "./yardstick.js"
 * @typedef {{ remedy: Remedy, mark: Mark }} Cure
 */

/**
 * The first that is about as good as the best, so that noise does not choose a drastic cure over a mild one.
 * @template {{ mark: Mark }} Tried
 * @param {Tried[]} tried
 * @param {number} share Of a notable difference.
 * @returns {Tried | undefined}
 */
export function firstOfBest(tried, share) {
  const best = Math.max(...tried.map(({ mark }) => mark.skill));
  return tried.find(({ mark }) => mark.skill >= best - share * notable(mark));
}

/**
 * @param {Examination} examination
 * @param {Remedy[]} remedies Alternatives.
 * @param {number} [share] Of a notable gain, that it must make.
 * @returns {Cure | undefined} Only one that helps.
 */
export function bestCure(examination, remedies, share) {
  if (remedies.length === 0 || !examination.inTrial()) return undefined;
  const cures = remedies.flatMap((remedy) => {
    const mark = examination.after([remedy]);
    return mark && examination.isCure(mark, share) ? { remedy, mark } : [];
  });
  return firstOfBest(cures, 0.2);
}

/**
 * Whether a cure leaves a model that has learnt something.
 * @param {Cure | undefined} cure
 * @returns {cure is Cure}
 */
export const isUseful = (cure) => cure !== undefined && !isAtBaseline(cure.mark);

/**
 * A search would overrule a new value, so there it joins the grid.
 * @param {Examination} examination
 * @param {Remedy} remedy
 * @returns {Remedy}
 */
function suited({ experiment: { steps, search } }, remedy) {
  if (!("param" in remedy && "to" in remedy)) return remedy;
  const key = searchedOf({ steps, search }).findLast(({ name }) => name === remedy.param)?.key;
  return key ? { action: "add-to-grid", key, value: remedy.to } : remedy;
}

/**
 * @param {Examination} examination
 * @param {Omit<Suspect, "cures">} finding
 * @param {{ remedy: Remedy, mark?: Mark }} cure
 */
export function withCure(examination, { code, problem, values }, { remedy, mark }) {
  const remedies = [suited(examination, remedy)];
  const before = examination.mark(examination.inTrial());
  if (!mark || !before) return warning(code, problem, { values, remedies });
  const { metric } = mark;
  return warning(
    code,
    `${problem} In a trial on training rows, the following change took the ${METRICS[metric].words} from ${scoreText(before.score)} to ${scoreText(mark.score)}.`,
    { values: { ...values, trial: { metric, before: before.score, after: mark.score } }, remedies },
  );
}
