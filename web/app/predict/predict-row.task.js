import {
  answerColumns,
  isMissingNumber,
  parseNumber,
  recordRowsFor,
  SimpleImputer,
  show,
} from "../../../js/inspect/index.js";
import { derived } from "../../engine/worker/cache.js";
import { answersAt, openedModel, scoreColumns } from "./new-rows.js";

/**
 * @import { Label } from "../../../js/inspect/index.js"
 * @import { Run } from "../../engine/worker/run.js"
 */

/**
 * Each feature with its range and a typical value among the training rows.
 * @param {Run} run
 */
function fieldsOf({ dataset, allParts: { train } }) {
  const { X } = train;
  const [medians, modes] = /** @type {const} */ (["median", "most_frequent"]).map(
    (strategy) => new SimpleImputer({ strategy }).fit(X).statistics,
  );
  return dataset.encoding.features.map((feature, j) => {
    let [least, most] = [Infinity, -Infinity];
    for (let at = j; at < X.data.length; at += X.cols) {
      if (X.data[at] < least) least = X.data[at];
      if (X.data[at] > most) most = X.data[at];
    }
    const levels = feature.kind === "category" ? feature.levels : null;
    const typical = levels ? levels[modes[j]] : Number(medians[j].toPrecision(6));
    return { name: feature.name, levels, least, most, typical: least <= most ? typical : null };
  });
}

/**
 * A number as it was typed, with a decimal point or a decimal comma.
 * @param {string} text
 * @returns {number | null} NaN if it is none, or could be two, as "1,250" could.
 */
function typedNumber(text) {
  if (isMissingNumber(text)) return null;
  const [point, comma] = [parseNumber(text, "."), parseNumber(text, ",")];
  if (Number.isNaN(point)) return comma;
  return text.includes(",") && !Number.isNaN(comma) ? NaN : point;
}

/**
 * The prediction for one row.
 * @param {Run} run
 * @param {{ typed: (Label | null | undefined)[] }} options `typed` has, for each feature,
 *   its label or the text of its number. Null is missing, and a feature with no entry is typical.
 */
export default function predictRow(run, { typed }) {
  const fields = derived(run.allParts, "fields", () => fieldsOf(run));
  const values = fields.map(({ levels, typical }, j) => {
    const given = typed[j];
    if (given === undefined) return typical;
    return levels || given === null ? given : typedNumber(String(given));
  });
  const slip = values.findIndex((value) => Number.isNaN(value));
  const { X } = recordRowsFor(openedModel(run), [
    Object.fromEntries(fields.map(({ name }, j) => [name, values[j]])),
  ]);
  const answers = answersAt(run, X);
  return {
    fields,
    problem:
      slip < 0 ? null : `${fields[slip].name}: write ${show(typed[slip])} as a plain number, such as 1250.5.`,
    target: run.dataset.encoding.target,
    goal: answers.goal,
    predicted: answers.predicted[0],
    scores: (answers.components ? answerColumns(run.model, answers, "") : scoreColumns(run, answers)).map(
      ({ name, values }) => ({ name, value: values[0] }),
    ),
    outside: fields.filter(
      ({ levels, least, most }, j) =>
        !levels && typed[j] !== undefined && (X.data[j] < least || X.data[j] > most),
    ),
  };
}
