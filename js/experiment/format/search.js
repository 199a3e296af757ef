import * as v from "valibot";
import { counted } from "../../core/errors.js";
import { integer } from "../../core/schema.js";
import { scorers } from "../../selection/scoring.js";
import { ONE_STANDARD_ERROR } from "../../selection/simplest.js";
import { LIMITS } from "../limits.js";
import { entriesOf, invalid, oneOf, parse, section, seed, text } from "./check.js";
import { foldCount, normalizeFolds, scoringOfOneRow, testsSingleRows } from "./folds.js";
import { normalizeSpace, settingCount } from "./grid.js";
import { methodOf, SEARCH_METHODS, withoutMethod } from "./methods.js";
import { isTuned } from "./searched.js";
import { taskOf } from "./steps.js";

/**
 * @import { Folds, Size } from "./folds.js"
 * @import { Space } from "./grid.js"
 * @import { Step, Task } from "./steps.js"
 *
 * @typedef {object} Search
 * @property {Space} grid Empty for plain cross-validation.
 * @property {string} [method] A key of `SEARCH_METHODS`; see `methodOf`.
 * @property {number | null} nIter
 * @property {number} [factor] Of halving.
 * @property {Folds} cv
 * @property {string} scoring The metric that decides.
 * @property {string[]} [alsoScoring] Other metrics, which are only reported.
 * @property {typeof ONE_STANDARD_ERROR} [refit]
 * @property {true} [returnTrainScore]
 * @property {Folds | null} nested
 * @property {number} permutations
 * @property {number} randomState
 */

export const searchSchema = {
  nIter: integer({
    default: null,
    choices: [null],
    min: 1,
    max: LIMITS.candidates,
    slider: { min: 5, max: 200, log: true },
    help: "How many candidates to draw at random; null tries the whole grid.",
  }),
  permutations: integer({
    default: 0,
    min: 0,
    max: LIMITS.permutations,
    slider: { min: 0, max: 100 },
    help: "How often to repeat the search on shuffled labels.",
  }),
  randomState: integer({ ...seed, help: "The seed of the random candidates and of the shuffled labels." }),
};

const anything = v.optional(v.unknown());
const entries = {
  grid: anything,
  method: anything,
  cv: anything,
  scoring: anything,
  alsoScoring: v.nullish(v.array(v.unknown(), "a list of metrics"), []),
  refit: anything,
  returnTrainScore: v.optional(v.boolean("true or false"), false),
  nested: anything,
  ...entriesOf(searchSchema),
};

/**
 * @param {unknown} value
 * @param {string} path
 * @param {Task} task
 */
function normalizeScoring(value, path, task) {
  const known = Object.keys(scorers).filter((name) => scorers[name].task === task);
  const name = parse(path, text, value ?? (task === "classification" ? "accuracy" : "r2"));
  if (known.includes(`neg_${name}`))
    throw invalid(path, `is "${name}", but higher must be better. Use "neg_${name}".`);
  if (Object.hasOwn(scorers, name) && !known.includes(name)) {
    throw invalid(
      path,
      `is "${name}", which is for ${scorers[name].task}. For ${task}, use one such as "${known[0]}".`,
    );
  }
  return oneOf(path, name, known);
}

/**
 * The metrics and the rule that picks the winner. Several may be given as scikit-learn takes them: a list, with `refit`
 * to name the one that decides.
 * @param {Record<string, any>} given
 * @param {string} path
 * @param {Task} task
 * @returns {Pick<Search, "scoring" | "alsoScoring" | "refit" | "returnTrainScore">}
 */
function normalizeChoice({ scoring, alsoScoring, refit = null, returnTrainScore }, path, task) {
  /** @type {(list: unknown[], key: string) => string[]} */
  const names = (list, key) => list.map((name, at) => normalizeScoring(name, `${path}.${key}[${at}]`, task));
  const listed =
    Array.isArray(scoring) && scoring.length > 0
      ? names(scoring, "scoring")
      : [normalizeScoring(scoring, `${path}.scoring`, task)];
  const all = [...new Set([...listed, ...names(alsoScoring, "alsoScoring")])];
  const rule =
    refit === null || refit === true ? all[0] : oneOf(`${path}.refit`, refit, [...all, ONE_STANDARD_ERROR]);
  const deciding = rule === ONE_STANDARD_ERROR ? all[0] : rule;
  return {
    scoring: deciding,
    ...(all.length > 1 && { alsoScoring: all.filter((name) => name !== deciding) }),
    ...(rule === ONE_STANDARD_ERROR && { refit: ONE_STANDARD_ERROR }),
    ...(returnTrainScore && { returnTrainScore }),
  };
}

/**
 * How many candidates a search tries.
 * @param {Search} search
 * @param {Step[]} steps
 */
export const candidateCount = ({ grid, nIter }, steps) =>
  Math.min(nIter ?? Infinity, settingCount(grid, steps));

/**
 * At most how many fits a search takes, without its honesty checks.
 * @param {Search} search
 * @param {Step[]} steps
 * @param {Size} [size]
 */
export function fitCount(search, steps, size) {
  const candidates = candidateCount(search, steps);
  return (
    (SEARCH_METHODS[methodOf(search)].trials?.(candidates, search) ?? candidates) * foldCount(search.cv, size)
  );
}

/**
 * A search with another grid. If nothing is left to vary, it becomes plain cross-validation.
 * @param {Search} search
 * @param {Search["grid"]} grid
 * @returns {Search}
 */
export const withGrid = (search, grid) => ({
  ...(isTuned({ grid }) ? search : withoutMethod(search)),
  grid,
});

/**
 * The method, its own keys and `nIter`, as a normalised search has them; and all that was given.
 * @param {unknown} value
 * @param {string} path
 */
function readMethod(value, path) {
  const named = Object(value).method ?? null;
  const method = named === null ? null : oneOf(`${path}.method`, named, Object.keys(SEARCH_METHODS));
  const {
    draws = "optional",
    nIter: usual = null,
    mostIter = Infinity,
    schema = {},
  } = method === null ? {} : SEARCH_METHODS[method];
  /** @type {Record<string, any>} */
  const given = section(path, { ...entries, ...entriesOf(schema) }, value);
  if (draws === "never" && given.nIter !== null) {
    throw invalid(
      `${path}.nIter`,
      `is for a search that draws, but method is "${method}". Remove one of the two.`,
    );
  }
  const nIter = given.nIter ?? usual;
  if (nIter > mostIter)
    throw invalid(
      `${path}.nIter`,
      `is ${nIter}, and the limit for "${method}" is ${mostIter}. Lower it, or use "random".`,
    );
  const own = Object.fromEntries(Object.keys(schema).map((key) => [key, given[key]]));
  return {
    given,
    chosen: { ...(method !== null && method !== methodOf({ nIter }) && { method }), nIter, ...own },
  };
}

/**
 * @param {unknown} value
 * @param {{ steps: Step[], path?: string, keepKeys?: boolean }} context
 * @returns {Search | null}
 */
export function normalizeSearch(value, { steps, path = "search", keepKeys }) {
  if (value === undefined || value === null) return null;
  const { given, chosen } = readMethod(value, path);
  const task = taskOf(steps);
  if (!task) {
    throw invalid(
      path,
      `scores predictions of a target, and ${steps[steps.length - 1].type} learns without one. Remove it, and compare settings as variants.`,
    );
  }
  const isRandom = chosen.nIter !== null;
  const cv = normalizeFolds(given.cv ?? {}, `${path}.cv`, task);
  const nested =
    (given.nested ?? null) === null ? null : normalizeFolds(given.nested, `${path}.nested`, task);
  const usualScoring = testsSingleRows({ cv, nested }) ? scoringOfOneRow(task) : undefined;
  const search = {
    grid: normalizeSpace(given.grid ?? {}, `${path}.grid`, { steps, isRandom, keepKeys }),
    ...chosen,
    cv,
    ...normalizeChoice({ ...given, scoring: given.scoring ?? usualScoring }, path, task),
    nested,
    permutations: given.permutations,
    randomState: given.randomState,
  };
  if (methodOf(search) !== "grid" && !isTuned(search)) {
    throw invalid(
      `${path}.${given.method ? "method" : "nIter"}`,
      "has nothing to draw from. Add a grid, or remove it.",
    );
  }
  if (search.nested && search.cv.type === "validation") {
    throw invalid(
      `${path}.nested`,
      'repeats the search on other rows, but cv is "validation". Give cv a number of folds, or remove nested.',
      { values: { cause: "nested-validation" } },
    );
  }
  checkFitCount(search, steps, { path });
  return search;
}

/**
 * @param {Search} search
 * @param {Step[]} steps
 * @param {{ path?: string, size?: Size }} context Folds that leave one out can be counted only with the `size`.
 */
export function checkFitCount(search, steps, { path = "search", size }) {
  const searches = 1 + (search.nested ? foldCount(search.nested, size) : 0) + search.permutations;
  const fits = searches * fitCount(search, steps, size);
  if (fits <= LIMITS.fits) return;
  throw invalid(
    path,
    `takes ${counted(fits, "fit")}, and the limit is ${counted(LIMITS.fits, "fit")}. ` +
      "Use fewer candidates, folds or permutations.",
    { values: { cause: "too-many-fits", fits, most: LIMITS.fits } },
  );
}
