import { curveNames, curveOf, linspace } from "../../../js/inspect/index.js";

const SAMPLES = 401;
/** Beside a pole, the axis leaves out this share of the values at each end. */
const OUTLYING = 0.03;

/**
 * The least and greatest height worth showing.
 * @param {number[]} values
 */
function reachOf(values) {
  const sorted = Float64Array.from(values.filter(Number.isFinite)).sort();
  const at = (/** @type {number} */ share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;
  const bulk = at(1 - OUTLYING) - at(OUTLYING);
  const hasPole = at(1) - at(0) > 5 * bulk && bulk > (at(1) - at(0)) / 1000;
  return hasPole ? [at(OUTLYING), at(1 - OUTLYING)] : [at(0), at(1)];
}

/**
 * @param {import("../../engine/worker/run.js").Run} _run
 * @param {{ y?: string | string[] | Record<string, string>, values?: Record<string, number>, labels?: string[], ranges?: { x?: number[] } }} options
 */
export default function plotFunction(_run, { y = "x", values = {}, labels = ["x", "y"], ranges }) {
  const formulas =
    typeof y === "string" || Array.isArray(y) ? [y].flat().map((text) => [text, text]) : Object.entries(y);
  const names = [...new Set(formulas.flatMap(([, text]) => curveNames(text)))];
  const used = Object.fromEntries(
    names.map((name) => [name, Object.hasOwn(values, name) ? values[name] : 1]),
  );
  const [low, high] = ranges?.x ?? [-4, 4];
  const xs = linspace(low, high, SAMPLES);
  const curves = formulas.map(([name, text]) => ({ name, ys: curveOf(text, xs, used) }));
  const reach = reachOf(curves.flatMap(({ ys }) => ys));
  return { xs: [...xs], curves, across: labels[0], up: labels[1], log: false, used, reach };
}
