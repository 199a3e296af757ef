// The ways to choose a search's candidates. Running, both exports and the lab all read this table.
import { BayesSearchCV, MOST_TRIALS } from "../../selection/bayes.js";
import { factorParam } from "../../selection/halving.js";
import { halvingSchedule } from "../../selection/halving-plan.js";
import {
  GridSearchCV,
  HalvingGridSearchCV,
  HalvingRandomSearchCV,
  RandomizedSearchCV,
} from "../../selection/index.js";

/**
 * @import { Schema } from "../../core/schema.js"
 * @import { Search } from "./search.js"
 *
 * @typedef {object} Method
 * @property {string} title What a menu calls it.
 * @property {string} help One line.
 * @property {"never" | "always" | "optional"} draws Whether it has an `nIter`, and so may have distributions.
 * @property {number} [nIter] If it always draws and the experiment does not say.
 * @property {number} [mostIter] The greatest `nIter`, if that is below the limit on candidates.
 * @property {{ nIter: number, noun: string }} [lab] How many the lab starts with, and what it calls them.
 * @property {Schema} [schema] The keys of `search` that only it has.
 * @property {(search: Search) => { Class: any, options: Record<string, unknown> }} create The library's search, and
 *   its options besides those that all searches have.
 * @property {(candidates: number, search: Search) => number} [trials] At most how many cross-validations that many
 *   candidates take, if not one each.
 * @property {Record<string, string>} [python] For a class whose script has another name: one of python/definitions.
 *   Its options are the library's, in snake_case.
 */

/** @type {Readonly<Record<string, Method>>} */
export const SEARCH_METHODS = {
  grid: {
    title: "Grid",
    help: "Tries every combination of the values.",
    draws: "never",
    create: () => ({ Class: GridSearchCV, options: {} }),
  },
  random: {
    title: "Random",
    help: "Tries settings that are drawn at random from the ranges.",
    draws: "always",
    nIter: 10,
    lab: { nIter: 60, noun: "draws" },
    create: ({ nIter, randomState }) => ({ Class: RandomizedSearchCV, options: { nIter, randomState } }),
  },
  halving: {
    title: "Halving",
    help: "Tries every setting on a few rows, and the better ones on ever more.",
    draws: "optional",
    lab: { nIter: 81, noun: "draws" },
    schema: { factor: factorParam },
    create: ({ nIter, factor, randomState }) =>
      nIter === null
        ? { Class: HalvingGridSearchCV, options: { factor, randomState } }
        : {
            Class: HalvingRandomSearchCV,
            options: { nCandidates: nIter, minResources: "exhaust", factor, randomState },
          },
    trials: (candidates, { factor = factorParam.default }) =>
      halvingSchedule(candidates, { factor, least: 1, most: candidates }).reduce(
        (sum, round) => sum + round.nCandidates,
        0,
      ),
    python: {
      HalvingGridSearchCV: "SafeHalvingGridSearchCV",
      HalvingRandomSearchCV: "SafeHalvingRandomSearchCV",
    },
  },
  bayes: {
    title: "Bayes",
    help: "Tries one setting after another, each chosen from the scores so far.",
    draws: "always",
    nIter: 25,
    mostIter: MOST_TRIALS,
    lab: { nIter: 25, noun: "trials" },
    create: ({ nIter, randomState }) => ({ Class: BayesSearchCV, options: { nIter, randomState } }),
  },
};

/**
 * A normalised search has a `method` only if `nIter` does not imply it.
 * @param {{ method?: string, nIter: number | null }} search
 */
export const methodOf = ({ method, nIter }) => method ?? (nIter === null ? "grid" : "random");

/**
 * The library's class for a search, and the options that are its method's own.
 * @param {Search} search
 */
export const searcherOf = (search) => SEARCH_METHODS[methodOf(search)].create(search);

/**
 * A search without its method and the keys that go with that.
 * @param {Search} search
 * @returns {Search}
 */
export function withoutMethod(search) {
  const own = ["method", ...Object.keys(SEARCH_METHODS[methodOf(search)].schema ?? {})];
  const kept = Object.entries(search).filter(([key]) => !own.includes(key));
  return /** @type {Search} */ ({ ...Object.fromEntries(kept), nIter: null });
}
