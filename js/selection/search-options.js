// The options that all searches have.
import { show } from "../core/errors.js";
import { groupsParam } from "../core/groups.js";
import { boolean, other } from "../core/schema.js";
import { sampleWeightParam } from "../core/weights.js";
import { invalidOption } from "../metrics/common.js";
import { cvParam } from "./cv.js";
import { scoringsParam, severalMetrics } from "./scoring.js";
import { ONE_STANDARD_ERROR } from "./simplest.js";

/** What `fit` takes besides X and y. */
export const fitSchema = { groups: groupsParam, sampleWeight: sampleWeightParam };

/** @param {Record<string, any>} params */
function checkRefit({ scoring, refit }) {
  const names = Object.keys(severalMetrics(scoring) ?? {});
  if (refit === false || refit === ONE_STANDARD_ERROR || names.includes(refit)) return refit;
  if (names.length === 0 && (refit === true || refit === scoring)) return refit;
  throw invalidOption(
    names.length === 0
      ? `refit is ${show(refit)}, but there is one metric. Give true, false or "${ONE_STANDARD_ERROR}".`
      : `refit is ${show(refit)}, but must name the metric that decides: ${names.map(show).join(" or ")}.`,
  );
}

export const searchSchema = {
  cv: cvParam,
  scoring: scoringsParam,
  refit: other({
    default: /** @type {boolean | string} */ (true),
    help:
      "Fit the best setting on all the rows, so that the search can predict. Of several metrics, it names the one " +
      `that decides. "${ONE_STANDARD_ERROR}" takes the simplest setting that is about as good as the best.`,
    expected: `true, false, the name of a metric, or "${ONE_STANDARD_ERROR}"`,
    accepts: (value) => typeof value === "boolean" || typeof value === "string",
    settle: checkRefit,
  }),
  returnTrainScore: boolean({
    default: false,
    ifAbsent: false,
    help: "Score each fold's training rows too.",
  }),
};
