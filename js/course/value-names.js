// What a value of a result is called, in a task's goal and in a student's feedback.
import { bareName } from "../core/keys.js";
import { capitalised, wordsOf } from "../core/words.js";
import { METRICS } from "../experiment/stages/score.js";

/** @type {Record<string, string>} */
const PARTS = {
  train: "on the training rows",
  validation: "on the validation rows",
  test: "on the test rows",
  fresh: "on fresh points",
  truth: "against the true curve",
};
/** @type {Record<string, string>} */
const VALUES = {
  "fit.nFeatures": "Features",
  "fit.nIter": "Iterations",
  "fit.zeroWeights": "Weights at zero",
  "search.bestScore": "Cross-validated score",
  "search.stdScore": "Spread between folds",
  "search.nested.meanScore": "Nested score",
  "search.permutations.pValue": "Permutation test’s p",
};
/** @type {Record<string, string>} */
const TITLES = Object.assign({}, ...Object.values(METRICS));

/** @param {string} path Into a result. */
export function nameOfValue(path) {
  const [section, ...keys] = path.split(".");
  if (section === "scores" && keys[0] in PARTS && keys[1] in TITLES)
    return `${TITLES[keys[1]]} ${PARTS[keys[0]]}`;
  const words = (section === "fit" ? keys : [section, ...keys]).filter((key) => key !== "length");
  return VALUES[path] ?? capitalised(words.map((key) => wordsOf(bareName(key))).join(" "));
}
