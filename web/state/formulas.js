// From a formula as it is typed to a step's `kernel` and `kernelParams`, and what becomes of those when the model or the
// data change.
import { isFormula, missingNames, mistakeIn, traitsOf, usedNames } from "../../js/inspect/index.js";

/**
 * @typedef {{ type: string } & Record<string, any>} Step One that takes a kernel.
 * @typedef {Record<string, number | readonly number[]>} Values
 * @typedef {NonNullable<ReturnType<typeof mistakeIn>> & { newName?: string }} Mistake `newName` looks like a slip,
 *   but may be meant.
 */

const FIRST_VALUE = 1;

/**
 * As many numbers as there are features. Those that are added start at the middle one.
 * @param {number | readonly number[]} value
 * @param {number} width
 */
export function asList(value, width) {
  const list = [value].flat();
  return Array.from({ length: width }, (_, j) => list[j] ?? middleOf(list));
}

/** @param {readonly number[]} list */
export const middleOf = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];

/** @param {string} name */
const stemOf = (name) => name.replace(/\d+$/, "");

/**
 * Whether a new name is more likely a slip for a known one. Short names are all alike, and l2 is no slip for l1.
 * @param {string} name
 * @param {string | undefined} known
 * @param {Step} step
 */
function isSlip(name, known, step) {
  if (known === undefined) return false;
  if (Object.hasOwn(step.kernelParams, known)) return known.length > 3 && stemOf(known) !== stemOf(name);
  return known in step || known === "x" || known === "z" || known === name.toLowerCase();
}

/** @param {string} text One word, or none. @returns {Mistake} */
function oneWord(text) {
  const { formula } = traitsOf({ kernel: text.trim().toLowerCase() });
  const mistake = formula
    ? "that is a kernel's name, not its formula."
    : "a formula gives one number for the rows x and z, as dot(x, z) does.";
  return { start: 0, end: text.length, mistake, suggestion: formula };
}

/**
 * The values for a formula: the step's own, and a first one for each new name. A name that it no longer uses stays if a
 * person has set or is searching it, so that it survives being retyped.
 * @param {string} text
 * @param {Step} step
 * @param {{ width: number, searched?: string[], meant?: string[] }} context The number of features, the names that a
 *   grid has, and new names that are no slips.
 * @returns {{ kernelParams: Values, mistake?: undefined } | { mistake: Mistake }}
 */
export function readFormula(text, step, { width, searched = [], meant = [] }) {
  if (!isFormula(text)) return { mistake: oneWord(text) };
  const typed = { ...step, kernel: text };
  const found = mistakeIn(typed);
  /** @type {string[]} */
  let used;
  try {
    used = usedNames(typed);
  } catch (error) {
    if (found) return { mistake: found };
    throw error;
  }
  /** @type {Values} */
  const kept = Object.fromEntries(
    Object.entries(step.kernelParams).filter(
      ([name, value]) => used.includes(name) || searched.includes(name) || value !== FIRST_VALUE,
    ),
  );
  const added = missingNames(typed);
  const odd = /\b(_|[A-Za-z]\w*?__)\w*/.exec(text);
  if (odd) {
    const mistake = "a name starts with a letter, and has no two underscores together.";
    return { mistake: { start: odd.index, end: odd.index + odd[0].length, mistake } };
  }
  /** @type {(names: string[]) => Values} */
  const valuesWith = (names) => ({
    ...kept,
    ...Object.fromEntries(names.map((name) => [name, FIRST_VALUE])),
  });
  for (const name of added.filter((one) => !meant.includes(one))) {
    const without = { ...typed, kernelParams: valuesWith(added.filter((other) => other !== name)) };
    const slip = mistakeIn(without);
    if (slip && text.slice(slip.start, slip.end) === name && isSlip(name, slip.suggestion, without))
      return {
        mistake: {
          ...slip,
          mistake: `“${name}” is not known. Did you mean “${slip.suggestion}”?`,
          newName: name,
        },
      };
  }
  // In dot(w, x) or w[0], only a list will do.
  const values = valuesWith(added);
  const lists = [[], ...added.map((name) => [name]), added].map((names) => ({
    ...values,
    ...Object.fromEntries(names.map((name) => [name, asList(FIRST_VALUE, width)])),
  }));
  const kernelParams = lists.find((one) => !mistakeIn({ ...typed, kernelParams: one }));
  return kernelParams
    ? { kernelParams }
    : { mistake: /** @type {Mistake} */ (mistakeIn({ ...typed, kernelParams: values })) };
}

/**
 * Whether the formula works with a list for this name, and with a single number.
 * @param {Step} step
 * @param {string} name
 * @param {number} width
 */
export const takesEither = (step, name, width) =>
  [[step.kernelParams[name]].flat()[0], asList(step.kernelParams[name], width)].every(
    (value) => !mistakeIn({ ...step, kernelParams: { ...step.kernelParams, [name]: value } }),
  );

/**
 * The values that a formula takes along to another model. Gamma is a parameter of some models, and just a name to others.
 * @param {Step | undefined} previous
 * @param {Record<string, import("../../js/inspect/index.js").Param>} schema Of the other model.
 */
export function carriedValues(previous, schema) {
  if (!previous || !isFormula(previous.kernel) || !schema.kernelParams) return {};
  const own = traitsOf(previous).params.filter((name) => name in previous && !(name in schema));
  // A gamma such as "scale" is no number until the fit.
  const numbers = own.map((name) => [
    name,
    typeof previous[name] === "number" ? previous[name] : FIRST_VALUE,
  ]);
  const entries = Object.entries({ ...Object.fromEntries(numbers), ...previous.kernelParams });
  const isOwn = (/** @type {string} */ name) => name in schema && ["gamma", "degree", "coef0"].includes(name);
  return {
    ...Object.fromEntries(entries.filter(([name, value]) => isOwn(name) && schema[name].accepts(value))),
    kernelParams: Object.fromEntries(entries.filter(([name]) => !isOwn(name))),
  };
}

/**
 * A step whose lists have a number for each of so many features, if its formula allows that.
 * @param {Step} step
 * @param {number} width
 * @returns {Step}
 */
export function withListsFor(step, width) {
  if (!isFormula(step.kernel)) return step;
  const entries = Object.entries(step.kernelParams ?? {}).map(([name, value]) => [
    name,
    typeof value === "number" ? value : asList(value, width),
  ]);
  const suited = { ...step, kernelParams: Object.fromEntries(entries) };
  return mistakeIn(suited) ? step : suited;
}

/**
 * Formulas to start from, with values that suit scaled features.
 * @type {{ title: string, kernel: string, values: Values, needsNonNegative?: boolean }[]}
 */
export const STARTING_POINTS = [
  { title: "Periodic", kernel: "exp(-2 * sum(sin(pi * (x - z) / p)^2) / l^2)", values: { p: 2, l: 1 } },
  { title: "A sum: local plus linear", kernel: "RBF(l) + a * dot(x, z)", values: { l: 0.5, a: 0.5 } },
  { title: "A product: local times quadratic", kernel: "RBF(l) * (1 + dot(x, z))^2", values: { l: 1.5 } },
  { title: "Histogram intersection", kernel: "sum(min(x, z))", values: {}, needsNonNegative: true },
  { title: "One length for each feature", kernel: "exp(-sum(((x - z) / l)^2) / 2)", values: { l: [0.5, 2] } },
  { title: "One that is not a kernel", kernel: "max(0, 1 - sum((x - z)^2) / l^2)", values: { l: 1.5 } },
];
