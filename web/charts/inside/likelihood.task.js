import {
  bareName,
  KernelscopeError,
  likelihoodGrid,
  likelihoodParams,
  linspace,
  show,
  suggest,
} from "../../../js/inspect/index.js";
import { isoLines } from "../../engine/worker/surface.js";
import { clamp } from "../../shared/numbers.js";
import { modelOf } from "../../shared/steps.js";

/** @import { Run } from "../../engine/worker/run.js" */

const SIDE = { least: 9, most: 35 };
/** About two seconds of multiply-adds. */
const BUDGET = 6e9;
/** Laplace's approximation takes about this many factorisations. */
const NEWTON_STEPS = 8;
/** The contours lie this far below the highest value. */
const DROPS = [256, 128, 64, 32, 16, 8, 4, 2, 1];

/** @param {Run} run */
function sideFor({ allParts, dataset }) {
  const n = allParts.train.rows.length;
  const cost = n * n * (50 + ((dataset.classes ? NEWTON_STEPS : 1) * n) / 3);
  return Math.round(clamp(Math.sqrt(BUDGET / cost), SIDE.least, SIDE.most));
}

/**
 * Its ends are round, so that they hold still while a slider moves.
 * @param {string} key
 * @param {number} value
 * @param {number} side
 * @param {number[]} [range]
 */
function axisOf(key, value, side, range) {
  const isNoise = key === "noiseVariance";
  const power = Math.log10(Math.abs(value) || (isNoise ? 1e-10 : 1));
  const top = 10 ** Math.max(Math.ceil(power + 0.5), isNoise ? 1 : 2);
  const bottom = value > 0 || isNoise ? 10 ** Math.min(Math.floor(power - 0.5), isNoise ? -3 : -2) : -top;
  const [min, max] = range ?? [bottom, top];
  const log = min > 0;
  const values = linspace(0, 1, side).map((share) =>
    log ? min * (max / min) ** share : min + share * (max - min),
  );
  return { key, value, min, max, log, values };
}

/**
 * @param {string[]} keys
 * @param {string[]} [wanted]
 */
function axisKeys(keys, wanted) {
  if (keys.length < 2) {
    throw new KernelscopeError(
      "not-supported",
      "A map needs two parameters. Give more of the formula's numbers a name.",
    );
  }
  if (!wanted) return [keys[0], keys.includes("lengthScale") ? keys[keys.length - 1] : keys[1]];
  return wanted.map((name) => {
    const found = keys.find((key) => key === name || bareName(key) === name);
    if (found) return found;
    throw new KernelscopeError(
      "unknown-option",
      `The likelihood has no parameter ${show(name)}. ${suggest(name, keys.map(bareName))}`,
    );
  });
}

/**
 * @param {Run} run
 * @param {{ axes?: string[], chosen?: string[], output?: number, ranges?: { x?: number[], y?: number[] } }} options
 *   `chosen` comes from the chart's menus, and lapses once the model no longer has those parameters.
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function likelihood(run, { axes, chosen, output: wanted = 0, ranges }, work) {
  const { model, predictor } = run;
  const classes = predictor.classes?.length > 2 ? Array.from(predictor.classes, String) : [];
  const output = wanted < classes.length ? wanted : 0;
  const fitted = likelihoodParams(model, output);
  const keys = Object.keys(fitted);
  const side = sideFor(run);
  const [across, up] = axisKeys(keys, chosen?.every((key) => keys.includes(key)) ? chosen : axes).map(
    (key, i) => axisOf(key, fitted[key], side, i === 0 ? ranges?.x : ranges?.y),
  );
  const { X, y } = run.allParts.train;
  /** @type {(xs: ArrayLike<number>, height: number) => Float64Array} */
  const along = (xs, height) =>
    likelihoodGrid(model, X, y, {
      across: { key: across.key, values: xs },
      up: { key: up.key, values: [height] },
      output,
    }).data;

  const values = new Float64Array(side * side);
  for (const [row, height] of up.values.entries()) {
    values.set(along(across.values, height), row * side);
    work.report((row + 1) / side);
    await work.pause();
  }
  const [atFit] = along([across.value], up.value);
  const peak = Math.max(...[atFit, ...values].filter(Number.isFinite));
  // The likelihood falls by orders of magnitude, so contours are smoother on the logarithm of the fall.
  const heights = values.map((value) => -Math.log1p(Number.isNaN(value) ? 1e6 : peak - value));
  const bands = DROPS.map((drop) => ({ drop, rings: isoLines(heights, side, -Math.log1p(drop)) }));
  return {
    across,
    up,
    values,
    atFit,
    bands,
    keys,
    classes,
    output,
    isOptimised: Boolean(modelOf(run.experiment).optimize),
  };
}
