// What the charts of a kernel's workings share.
import {
  contributions,
  KernelscopeError,
  leakingCount,
  Matrix,
  RandomState,
  rowOf,
  tagsOf,
  take,
} from "../../../js/inspect/index.js";
import { formatCount } from "../../shared/format.js";
import { derived } from "./cache.js";
import { originsOf } from "./origins.js";
import { pictureOf } from "./pictures.js";
import { isScaled, modelSpace, project, rangeOf } from "./projection.js";

/**
 * @import { Label } from "../../../js/inspect/index.js"
 * @import { Run } from "./run.js"
 * @typedef {{ x?: number, y?: number, row?: number }} Probe A place on the plot, or a row's position from 1.
 * @typedef {{ title: string, favours?: number, opposes?: number }} Output The two are classes' indices.
 */

/** An eigendecomposition of this many rows takes about half a second. */
export const MOST_FACTORISED = 1000;

/**
 * The training rows or, if there are too many, a sample that never changes.
 * @param {Run} run
 * @param {number} most
 */
export const trainingSample = ({ allParts: { train } }, most) =>
  derived(train, `sample ${most}`, () => {
    const of = train.rows.length;
    const positions = Int32Array.from(new RandomState(0).permutation(of).slice(0, most)).sort();
    const note = of > most ? `${formatCount(most)} of the ${formatCount(of)} rows` : "";
    return { ...take(train, positions), rows: positions.map((at) => train.rows[at]), note };
  });

/**
 * The probe's place on the plot, and all its features. Unless it says otherwise it is in the middle.
 * @param {Run} run
 * @param {{ probe?: Probe, features?: unknown, scaled?: boolean }} options
 */
function locateProbe(run, { probe, ...options }) {
  const { space } = modelSpace(run);
  const { xs, ys, plane } =
    space.X.cols === 1 ? { xs: space.X.data, ys: space.X.data, plane: null } : project(space, options);
  const drawn = space.rows.indexOf(Number(probe?.row) - 1);
  if (drawn >= 0)
    return {
      x: xs[drawn],
      y: ys[drawn],
      row: probe?.row,
      number: originsOf(run).numbers[space.rows[drawn]],
      point: rowOf(space.X, drawn),
    };
  const [x, y] = [probe?.x, probe?.y].map((given, i) => {
    const [low, high] = rangeOf([xs, ys][i]);
    return Number.isFinite(given) ? Number(given) : (low + high) / 2;
  });
  const point = plane?.origin.map((start, j) => start + x * plane.xAxis[j] + y * plane.yAxis[j]);
  return { x, y, point: point ?? Float64Array.of(x, y).slice(0, space.X.cols) };
}

/**
 * What each of the model's sums stands for.
 * @param {Run} run
 * @returns {Output[]}
 */
function outputsOf({ dataset: { classes }, predictor }) {
  if (!classes) return [{ title: "prediction" }];
  const codes = Array.from(/** @type {Label[]} */ (predictor.classes), (label) => classes.indexOf(label));
  /** @type {(favours: number, opposes?: number) => Output} */
  const versus = (favours, opposes) => ({
    title: `${classes[favours]} against ${opposes === undefined ? "the rest" : classes[opposes]}`,
    favours,
    opposes,
  });
  if (codes.length === 2) return [versus(codes[1], codes[0])];
  if (!predictor.support) return codes.map((code) => versus(code));
  return codes.flatMap((code, i) => codes.slice(i + 1).map((other) => versus(code, other)));
}

/**
 * The model's answer at the probe, as a sum over training rows.
 * @param {Run} run
 * @param {import("./projection.js").Plane & { probe?: Probe, output?: number }} options
 */
export function explanationOf(run, options) {
  const { dataset, experiment, allParts } = run;
  /** @type {{ type: string }[]} */
  const steps = experiment.steps;
  if (steps.slice(0, leakingCount(steps)).some((step) => tagsOf(step).kernel)) {
    throw new KernelscopeError(
      "not-supported",
      "This kernel is built on the test rows too, so its sum would show them.",
      { remedies: [{ action: "fit-on-training-rows" }] },
    );
  }
  const scaled = isScaled(run, options);
  const { point, ...probe } = locateProbe(run, { ...options, scaled });
  const { rest } = modelSpace(run);
  const sum = contributions(rest, point);
  const [predicted] = rest.predict(new Matrix(1, point.length, point));
  const outputs = outputsOf(run);
  // Unless one is chosen: of the outputs that involve the predicted class, the nearest to 0.
  const code = dataset.classes?.indexOf(predicted);
  const [closest] = [...outputs.keys()]
    .filter((o) => [outputs[o].favours, outputs[o].opposes].includes(code))
    .sort((a, b) => Math.abs(sum.totals[a]) - Math.abs(sum.totals[b]));
  const output = outputs[options.output ?? -1] ? Number(options.output) : closest;
  const shown = contributions(rest, point, output);
  const [values, weights] = [shown.values, shown.weights].map((matrix) => rowOf(matrix, output));
  const { numbers } = originsOf(run);
  const terms = Array.from(sum.rows, (at, j) => ({
    row: allParts.train.rows[at],
    number: numbers[allParts.train.rows[at]],
    target: allParts.train.y[at],
    weight: weights[j],
    similarity: shown.similarities[j],
    value: values[j],
    picture: pictureOf(dataset, allParts.train.rows[at]),
  }));
  return {
    probe,
    picture: pictureOf(dataset, point),
    predicted,
    outputs,
    output,
    terms: terms.filter(({ weight }) => weight !== 0).sort((a, b) => Math.abs(b.value) - Math.abs(a.value)),
    intercept: sum.intercepts[output],
    total: sum.totals[output],
    level: sum.level,
    isLog: sum.isLog,
    isLatent: Boolean(run.predictor.latentMeanAndVariance),
    classes: dataset.classes,
    target: dataset.encoding.target,
  };
}
