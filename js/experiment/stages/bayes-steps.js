// What a Bayesian search believed before each of its choices. They follow from its scores, so they can be replayed.
import { compute, updated } from "../../core/compute.js";
import { spreadRows } from "../../estimators/kernels/input.js";
import { fitSurrogate, mostPromising } from "../../selection/surrogate.js";
import { prepareSearch } from "./search.js";

/**
 * @import { BayesSearchCV } from "../../selection/bayes.js"
 * @import { Dataset } from "./load.js"
 * @import { Tuning } from "./search.js"
 * @import { Parts } from "./split.js"
 *
 * @typedef {object} Belief Along one parameter, with the others as in the trial that it led to.
 * @property {number} trial Counted from 0.
 * @property {number[]} xs
 * @property {number[]} gaps How far each earlier trial is from this line, in ranges of the other parameters.
 * @property {{ expected: number[], low: number[], high: number[], promise: number[] } | null} curves `low` and `high`
 *   are two standard deviations away. Null while the scores say nothing.
 */

const SAMPLES = 101;

/**
 * @param {Tuning} experiment Its search's method is "bayes".
 * @param {Dataset} dataset
 * @param {Pick<Parts, "development">} parts
 * @param {{ scores: number[], key: string }} found The mean scores in the order tried, and a numeric key of the grid.
 * @returns {Generator<Belief>}
 */
export function* bayesSteps(experiment, dataset, { development }, { scores, key }) {
  const { create, asWritten } = prepareSearch(experiment, dataset, development);
  const search = /** @type {BayesSearchCV} */ (/** @type {unknown} */ (create({ refit: false })));
  const space = search._drawSpace();
  const axis = space.axes.find((one) => key in asWritten({ [one.key]: null })) ?? space.axes[0];
  const samples = Array.from(spreadRows(axis.numbers.length, SAMPLES), (at) => axis.numbers[at]);
  const tried = [...scores.keys()].slice(0, search.params.nInitialPoints);
  while (tried.length < scores.length) {
    const surrogate = fitSurrogate(space, tried, scores.slice(0, tried.length));
    const place = mostPromising(space, tried, surrogate);
    const next = space.settings[place];
    const marked = [axis.numbers[axis.numbers.length - 1], /** @type {number} */ (next[axis.key])].filter(
      Number.isFinite,
    );
    const xs = [...new Set([...samples, ...marked])].sort((a, b) => a - b);
    const [own, ...others] = space
      .pointsOf([place, ...tried].map((at) => ({ ...space.settings[at], [axis.key]: xs[0] })))
      .toArray();
    const gaps = others.map((point) =>
      Math.sqrt(point.reduce((sum, value, j) => sum + (value - own[j]) * (value - own[j]), 0)),
    );
    const line = space.pointsOf(xs.map((x) => ({ ...next, [axis.key]: x })));
    yield {
      trial: tried.length,
      xs,
      gaps,
      curves: surrogate && curvesOf(surrogate.at(line), surrogate.ceiling),
    };
    tried.push(place);
  }
}

/**
 * @param {{ mean: Float64Array, std: Float64Array, promise: Float64Array }} heights
 * @param {number} ceiling
 */
function curvesOf({ mean, std, promise }, ceiling) {
  const [low, expected, high] = [-2, 0, 2].map((deviations) => {
    const gaps = mean.map((height, i) => -(height + deviations * std[i]));
    compute("exponentials", gaps.length, updated(gaps));
    return Array.from(gaps, (gap) => ceiling - gap);
  });
  return { expected, low, high, promise: [...promise] };
}
