// The command's words for a remedy. Its user edits an experiment file, so they name that file's keys.
import { LIBRARY_PHRASES, withAdvice } from "../core/remedies.js";

/** @import { Move, Phrases } from "../core/remedies.js" */

/** @type {(verb: string, side: string) => (remedy: Move) => string} */
const move =
  (verb, side) =>
  ({ param, from, to }) => {
    const bound = from === undefined ? "" : ` ${side} ${Number(from.toPrecision(3))}`;
    return `${verb} "${param}"${to === undefined ? bound : `${bound} (try ${to})`}`;
  };

/** @type {Phrases} */
const PHRASES = {
  ...LIBRARY_PHRASES,
  raise: move("raise", "above"),
  lower: move("lower", "below"),
  set: ({ param, to }) => `set "${param}" to ${JSON.stringify(to)}`,
  change: ({ param }) => `choose another "${param}"`,
  "use-model": ({ type, params }) => {
    const entries = Object.entries({ type, ...params }).map(
      ([key, value]) => `"${key}": ${JSON.stringify(value)}`,
    );
    return `make the last step { ${entries.join(", ")} }`;
  },
  "approximate-kernel": ({ features, replaces, type }) =>
    `approximate the kernel, with ${type ? `the steps ${features.join(" or ")} and then ${type}` : features.join(" or ")} in place of ${replaces}`,
  "use-scoring": ({ to }) => `set search.scoring to "${to}"`,
  "fewer-folds": ({ to }) => (to ? `use fewer folds (${to} in search.cv)` : "use fewer folds (search.cv)"),
  stratify: ({ to }) => `set split.stratify to ${to}`,
  "scale-features": () => 'scale the features, with { "type": "StandardScaler" } as the first step',
  "scale-target": () => 'scale the target, with "targetTransform": "standardize" in the last step',
  "scale-features-and-target": () =>
    'scale both, with { "type": "StandardScaler" } as the first step and "targetTransform": "standardize" in the last',
  "shuffle-folds": () => "set search.cv.shuffle to true",
  "shuffle-split": () => "set split.shuffle to true",
  "keep-order": () => "set split.shuffle and split.stratify to false",
  "add-to-grid": ({ key, value }) => `add ${JSON.stringify(value)} to the values of "${key}" in search.grid`,
  "leave-out-feature": ({ feature }) => `add ${JSON.stringify(feature)} to data.exclude`,
  "balance-classes": ({ type }) =>
    `${type ? `make the last step { "type": "${type}", "classWeight": "balanced" }` : 'set "classWeight" to "balanced"'}, and judge by balanced accuracy`,
  "resize-split": () => "change split.testSize or split.validationSize",
};

/** @param {Pick<import("../core/errors.js").Warning, "message" | "problem" | "remedies">} report A warning or an error. */
export const sentenceOf = ({ message, problem, remedies = [] }) =>
  problem === undefined ? message : withAdvice(problem, remedies, PHRASES);
