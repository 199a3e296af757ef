// What can be done about a warning or an error, as data, and the library's words for it. The command and the page
// have words of their own. docs/warnings.md lists the actions.
import { capitalised } from "./words.js";

/**
 * @typedef {{ action: "raise" | "lower", param: string, from?: number, to?: number }} Move `to` is a value to try.
 * @typedef {Move
 *   | { action: "set", param: string, to: unknown }
 *   | { action: "change", param: string }
 *   | { action: "use-model", type: string, params?: Record<string, unknown> }
 *   | { action: "remove-step", type: string }
 *   | { action: "approximate-kernel", features: string[], replaces: string, type: string | null }
 *   | { action: "use-setting", params: Record<string, unknown> }
 *   | { action: "use-scoring", to: string }
 *   | { action: "fewer-folds", to?: number }
 *   | { action: "stratify", to: boolean }
 *   | { action: "remove-from-grid", key: string }
 *   | { action: "rename-in-grid", key: string, to: string }
 *   | { action: "add-to-grid", key: string, value: unknown }
 *   | { action: "leave-out-feature", feature: string }
 *   | { action: "balance-classes", type?: string }
 *   | { action: "scale-features" | "scale-target" | "more-rows" | "less-data" | "fewer-features" | "free-memory"
 *       | "shuffle-folds" | "resize-split" | "merge-classes" | "fit-on-training-rows" | "reseed-fresh"
 *       | "remove-threshold" | "no-logarithm" | "shuffle-split" | "keep-order" | "scale-features-and-target" }
 * } Remedy
 * @typedef {{ [Action in Remedy["action"]]: (remedy: Remedy & { action: Action }) => string }} Phrases
 */

/**
 * A number to three digits: 0.0316, 1,000 or 1e12.
 * @param {number} value
 */
export function readable(value) {
  const size = Math.abs(value);
  if (size >= 1e7 || (size > 0 && size < 1e-4)) return value.toExponential(2).replace(/\.?0*e\+?/, "e");
  return size >= 1000 ? Math.round(value).toLocaleString("en-US") : String(Number(value.toPrecision(3)));
}

/**
 * A parameter's value in a sentence.
 * @param {unknown} value
 */
export const valueText = (value) => (typeof value === "number" ? readable(value) : JSON.stringify(value));

/**
 * "C = 10 and gamma = 0.0316".
 * @param {Record<string, unknown>} params
 */
export const settingText = (params) =>
  Object.entries(params)
    .map(([name, value]) => `${name} = ${valueText(value) ?? "a function"}`)
    .join(" and ");

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(1));

/**
 * @param {string} param
 * @param {number} from
 * @param {number} [least] The least value worth trying.
 * @returns {Move}
 */
export const raise = (param, from, least = 0) => ({
  action: "raise",
  param,
  from,
  to: rounded(Math.min(Math.max(10 * from, least), 1e308)),
});

/**
 * @param {string} param
 * @param {number} from
 * @param {number} [most] The greatest value worth trying.
 * @returns {Move}
 */
export const lower = (param, from, most = Infinity) => ({
  action: "lower",
  param,
  from,
  to: rounded(Math.min(from / 10, most)),
});

/** @type {Remedy} */
export const SCALE_FEATURES = { action: "scale-features" };

/** @type {Phrases} */
export const LIBRARY_PHRASES = {
  raise: ({ param, from }) => `raise ${param}${from === undefined ? "" : ` above ${readable(from)}`}`,
  lower: ({ param, from }) => `lower ${param}${from === undefined ? "" : ` below ${readable(from)}`}`,
  set: ({ param, to }) => `set ${param} to ${valueText(to)}`,
  change: ({ param }) => `choose another ${param}`,
  "use-model": ({ type, params }) => `use ${type}${params ? ` with ${settingText(params)}` : ""}`,
  "remove-step": ({ type }) => `remove the ${type} step`,
  "approximate-kernel": ({ features: [first, second], replaces, type }) => {
    const features = second ? `${first} (or ${second})` : first;
    return type
      ? `approximate the kernel with a Pipeline of ${features} and ${type} to keep every row`
      : `put ${features} in place of ${replaces}`;
  },
  "use-setting": ({ params }) => `use ${settingText(params)}`,
  "use-scoring": ({ to }) => `use "${to}"`,
  "fewer-folds": () => "use fewer folds",
  stratify: ({ to }) => (to ? "stratify the split" : "turn stratify off"),
  "remove-from-grid": ({ key }) => `remove ${key} from the grid`,
  "rename-in-grid": ({ key, to }) => `write "${to}" for "${key}"`,
  "add-to-grid": ({ key, value }) => `add ${valueText(value)} to the values of ${key} in the grid`,
  "leave-out-feature": ({ feature }) => `leave out ${JSON.stringify(feature)}`,
  "balance-classes": ({ type }) =>
    `${type ? `use ${type} with classWeight` : "set classWeight to"} "balanced", and judge by balanced accuracy`,
  "shuffle-split": () => "shuffle the split",
  "keep-order": () => "split the rows in their order",
  "scale-features": () => "scale the features (put a StandardScaler first)",
  "scale-target": () => "scale the target (with a TransformedTargetRegressor)",
  "scale-features-and-target": () =>
    "scale the features and the target (with a StandardScaler and a TransformedTargetRegressor)",
  "no-logarithm": () => 'use "standardize" in place of "log"',
  "remove-threshold": () => "remove the threshold",
  "more-rows": () => "use more rows",
  "less-data": () => "use fewer rows or features",
  "fewer-features": () => "leave out irrelevant features",
  "free-memory": () => "close other tabs and programs",
  "shuffle-folds": () => "shuffle the folds",
  "resize-split": () => "change the sizes of the parts",
  "merge-classes": () => "merge or leave out rare classes",
  "fit-on-training-rows": () => 'remove "fitOn"',
  "reseed-fresh": () => "change split.fresh.randomState",
};

/**
 * A problem, and then a sentence that offers its remedies.
 * @param {string} problem
 * @param {readonly Remedy[]} remedies
 * @param {Phrases} [phrases]
 */
export function withAdvice(problem, remedies, phrases = LIBRARY_PHRASES) {
  // A saved model may come from a release that knows more actions.
  const offers = remedies
    .filter(({ action }) => Object.hasOwn(phrases, action))
    .map((remedy) => /** @type {(remedy: Remedy) => string} */ (phrases[remedy.action])(remedy));
  if (offers.length === 0) return problem;
  const advice = [offers.slice(0, -1).join(", "), offers.at(-1)].filter(Boolean).join(", or ");
  return `${problem} ${capitalised(advice)}.`;
}
