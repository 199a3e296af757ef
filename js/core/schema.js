// A parameter is described once. That description drives validation, types, controls, docs and Python export.
import { KernelscopeError, plainName, show, suggest, toError, within } from "./errors.js";
import { isRecord } from "./input.js";

/**
 * @typedef {object} Description
 * @property {string} help One line, for a control and for the docs.
 * @property {Record<string, readonly unknown[]>} [when] It applies only while these parameters have these values.
 * @property {{ words: string, holds: (params: Record<string, any>) => boolean }} [orWhen] It applies then too.
 * @property {(params: Record<string, any>) => unknown} [settle] Checks it against the other parameters,
 *   and gives the value to keep.
 * @property {(params: Record<string, any>) => Record<string, Param<any>>} [entries] For an object whose entries are
 *   parameters in their own right, under keys such as `kernelParams__l`.
 * @property {string | null} [sklearn] scikit-learn's name, if not this one in snake_case; null if it has none.
 * @property {"lower" | "higher"} [simpler] Which values give a simpler, more regularised model.
 * @property {boolean} [advanced] Controls tuck it away.
 * @property {unknown} [ifAbsent] Its value in a model that was saved before the parameter existed. Without this, a
 *   saved model that lacks it is refused as damaged.
 *
 * @typedef {object} Range
 * @property {number} [min] The least valid value.
 * @property {number} [max]
 * @property {number} [above] Valid values exceed this.
 * @property {number} [below]
 * @property {{ min: number, max: number, log?: boolean }} [slider] The range worth exploring.
 */

/**
 * @template T
 * @typedef {Description & Range & {
 *   type: "number" | "integer" | "boolean" | "choice" | "other",
 *   default: T,
 *   choices?: readonly unknown[],
 *   expected: string,
 *   accepts: (value: unknown) => boolean,
 *   encode?: ((value: any) => unknown) | undefined,
 *   decode?: ((saved: any) => unknown) | undefined,
 * }} Param `choices` are the values of a choice, or what a number accepts besides numbers. `expected` finishes
 * "It must be ...". `encode` and `decode` carry a value that is not plain data to JSON and back.
 */

/** @typedef {Record<string, Param<any>>} Schema */
/**
 * @template {Schema} S
 * @typedef {{ [Name in keyof S]: S[Name]["default"] }} Params
 */

/**
 * Not by Intl.ListFormat, whose first use takes longer than loading all the schemas.
 * @param {string[]} phrases
 */
const either = (phrases) => [phrases.slice(0, -1).join(", "), phrases.at(-1)].filter(Boolean).join(" or ");

/**
 * @template {string | null} const Other
 * @param {"number" | "integer"} type
 * @param {Description & Range & { default: number | NoInfer<Other>, choices?: readonly Other[] }} spec
 * @returns {Param<number | Other>}
 */
function numeric(type, spec) {
  const { min, max, above, below, choices = [] } = spec;
  const bounds = Object.entries({ "at least": min, above, "at most": max, below })
    .filter(([, bound]) => bound !== undefined)
    .map(([words, bound]) => ` ${words} ${bound}`);
  const kind = type === "integer" ? "a whole number" : "a number";
  return {
    ...spec,
    type,
    expected: [`${kind}${bounds.join(" and")}`.replace("r at ", "r of at "), ...choices.map(show)].join(
      ", or ",
    ),
    accepts: (value) =>
      typeof value === "number"
        ? (type === "integer" ? Number.isSafeInteger(value) : Number.isFinite(value)) &&
          value >= (min ?? -Infinity) &&
          value <= (max ?? Infinity) &&
          value > (above ?? -Infinity) &&
          value < (below ?? Infinity)
        : choices.some((choice) => choice === value),
  };
}

/**
 * @template {string | null} [Other=never]
 * @param {Description & Range & { default: number | NoInfer<Other>, choices?: readonly Other[] }} spec
 * @returns {Param<number | NoInfer<Other>>}
 */
export const number = (spec) => numeric("number", spec);

/**
 * A whole number. Unless `max` says otherwise it fits the core's 32 bits.
 * @template {string | null} [Other=never]
 * @param {Description & Range & { default: number | NoInfer<Other>, choices?: readonly Other[] }} spec
 * @returns {Param<number | NoInfer<Other>>}
 */
export const integer = (spec) => numeric("integer", { max: 1e9, ...spec });

/**
 * @param {Description & { default: boolean }} spec
 * @returns {Param<boolean>}
 */
export const boolean = (spec) => ({
  ...spec,
  type: "boolean",
  expected: "true or false",
  accepts: (value) => typeof value === "boolean",
});

/**
 * @template {string | number | null} const Choice
 * @param {Description & { default: NoInfer<Choice>, choices: readonly Choice[] }} spec
 * @returns {Param<Choice>}
 */
export const choice = (spec) => ({
  ...spec,
  type: "choice",
  expected: either(spec.choices.map(show)),
  accepts: (value) => spec.choices.some((known) => known === value),
});

/**
 * Any other kind of value. Controls offer its `choices`, if it has some.
 * @template T
 * @param {Omit<Param<T>, "type">} spec
 * @returns {Param<T>}
 */
export const other = (spec) => ({ ...spec, type: "other" });

/**
 * @param {string} place How the message names the value, such as "SVC: C".
 * @param {Param<any>} param
 * @param {unknown} value
 */
export function checkValue(place, param, value) {
  if (param.accepts(value)) return;
  throw new KernelscopeError("invalid-option", `${place} is ${show(value)}. It must be ${param.expected}.`);
}

const IN_PARALLEL =
  "Workers belong to a fit: search.fitAsync(X, y, { workers }), or fitAsync(model, X, y, { workers }).";

/** What to do instead of an option that scikit-learn's users reach for. */
const INSTEAD = new Map([
  [
    "probability",
    "For probabilities, wrap it in a CalibratedClassifierCV. To rank rows, use decisionFunction.",
  ],
  ["penalty", "For an L1 penalty, use DescentLogisticRegression or ElasticNet."],
  ["solver", "There is no choice of solver, so leave it out."],
  ["randomstate", "It draws no random numbers, so leave it out."],
  ["sampleweight", "Weights go with the rows: give them to fit, to score or to a metric."],
  ["njobs", IN_PARALLEL],
  ["workers", IN_PARALLEL],
]);

/**
 * @param {string} owner
 * @param {string} name
 * @param {string[]} known
 */
function unknownOption(owner, name, known) {
  const isMisspelt = known.some((other) => plainName(other) === plainName(name));
  const hint = (!isMisspelt && INSTEAD.get(plainName(name))) || suggest(name, known);
  return new KernelscopeError("unknown-option", `${owner} has no option ${show(name)}. ${hint}`);
}

/**
 * Checks options against a schema and fills in the defaults. `undefined` means the default.
 * @template {Schema} S
 * @param {string} owner The class or function that takes the options.
 * @param {S} schema
 * @param {unknown} options
 * @returns {Params<S>}
 */
export function resolveOptions(owner, schema, options = {}) {
  if (!isRecord(options)) {
    const names = Object.keys(schema);
    const fitting = names.find((name) => schema[name].accepts(options)) ?? names[0];
    const remedy = fitting ? `Give them by name, as in { ${fitting}: ... }.` : "It takes none.";
    throw new KernelscopeError("invalid-option", `${owner}: the options are ${show(options)}. ${remedy}`);
  }
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(schema, name)) throw unknownOption(owner, name, Object.keys(schema));
  }
  /** @type {Record<string, unknown>} */
  const resolved = {};
  for (const [name, param] of Object.entries(schema)) {
    resolved[name] = options[name] === undefined ? param.default : options[name];
    checkValue(`${owner}: ${name}`, param, resolved[name]);
  }
  return /** @type {Params<S>} */ (settled(owner, schema, resolved));
}

/**
 * Checks parameters, each valid alone, against each other.
 * @template {Record<string, unknown>} P
 * @param {string} owner
 * @param {Schema} schema
 * @param {P} params
 * @returns {P}
 */
export function settled(owner, schema, params) {
  try {
    const kept = Object.entries(schema).flatMap(([name, { settle }]) =>
      settle ? [[name, settle(params)]] : [],
    );
    return kept.length > 0 ? { ...params, ...Object.fromEntries(kept) } : params;
  } catch (error) {
    throw error instanceof KernelscopeError ? toError(within(`${owner}: `, error), error) : error;
  }
}

/**
 * For a call that has options in scikit-learn and none here, so that one is never ignored in silence.
 * @param {string} owner
 * @param {unknown} options
 */
export function refuseOptions(owner, options) {
  if (options !== undefined) resolveOptions(owner, {}, options);
}

/**
 * Whether a parameter has any effect, given the values of the others.
 * @param {Param<any>} param
 * @param {Record<string, unknown>} params
 */
export const applies = ({ when = {}, orWhen }, params) =>
  Object.entries(when).every(([name, values]) => values.includes(params[name])) ||
  Boolean(orWhen?.holds(params));
