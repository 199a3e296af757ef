import { toMatrix } from "../../js/core/input.js";
import { camelKeys } from "./reference.js";
import { normalRows } from "./ridge.js";

/** A reference case's description of gradient descent, as the library's options. */
export function descentOptions(params) {
  const { reduction, ...options } = camelKeys(params);
  return { ...options, lossDivisor: reduction === "sum" ? 1 : null };
}

export const descentSummary = ({ coef, intercept }) => ({
  coef: coef.data,
  intercept: intercept[0],
  zero_count: coef.data.filter((weight) => weight === 0).length,
});

export const lossesAt = (curve, epochs) => epochs.map((epoch) => curve[epoch]);

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const dot = (a, b) => sum(a.map((value, i) => value * b[i]));

/** Normal rows whose first feature leans on the class, so that the classes overlap. */
export function overlappingClasses(rows, cols, classes, seed = 0) {
  const y = Array.from({ length: rows }, (_, i) => (i % (classes + 1)) % classes);
  const X = normalRows(rows, cols, seed).map(([first, ...rest], i) => [first + y[i], ...rest]);
  return { X, y };
}

/** One row's log loss and its slope along each score, without the library. */
export function rowLoss(scores, label) {
  const all = scores.length === 1 ? [0, ...scores] : scores;
  const top = Math.max(...all);
  const powers = all.map((score) => Math.exp(score - top));
  const others = sum(powers.filter((_, k) => k !== label));
  const slopes = powers.map((power, k) => (k === label ? -others : power) / sum(powers));
  const loss = all[label] === top ? Math.log1p(others) : top - all[label] + Math.log(sum(powers));
  return { loss, slopes: slopes.slice(-scores.length) };
}

/** The points of a model's path, each beside the ordinary fit that it stands for. */
export function pathAndFits(model, overrides, { X, y }, XHeldOut) {
  const models = overrides.map((override) => model.clone(override));
  const settings = models.map(({ params }) => params);
  const points = model._solvePath(toMatrix(X), model._target(y, y.length), toMatrix(XHeldOut), settings);
  return models.map((cold, k) => {
    cold.fit(X, y);
    return { point: points[k], fit: { raw: cold._raw(XHeldOut), warnings: cold.warnings } };
  });
}
