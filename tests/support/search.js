// Searches in the terms of the reference cases.
import { KFold, StratifiedKFold } from "../../js/index.js";
import { camelKeys } from "./reference.js";

export const splitterOf = ({ kind, ...options }) =>
  new ({ kfold: KFold, stratified_kfold: StratifiedKFold })[kind](camelKeys(options));

export const searchResults = ({ results, bestIndex, tied, bestScore }) => ({
  fold_scores: results.map(({ foldScores }) => foldScores),
  mean_scores: results.map(({ meanScore }) => meanScore),
  best_index: bestIndex,
  tied_indices: tied,
  best_score: bestScore,
});
