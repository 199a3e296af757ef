import { camelKeys } from "./reference.js";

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
