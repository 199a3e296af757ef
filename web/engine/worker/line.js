// A line through the data, along which a kernel can be drawn whatever the number of features.
import { KernelscopeError, linspace, Matrix, takeColumns } from "../../../js/inspect/index.js";
import { derived } from "./cache.js";

const ROWS = 241;
/** The seed is fixed, so drawn functions bend with a slider and do not jump. */
export const DRAWS = { nSamples: 4, randomState: 0 };

/** @param {Matrix} draws A column for each function. */
export const drawnCurves = (draws) =>
  Array.from({ length: draws.cols }, (_, k) => ({
    name: `draw ${k + 1}`,
    ys: [...takeColumns(draws, [k]).data],
  }));

/** @param {Float64Array} column */
const sortedKnown = (column) => column.filter(Number.isFinite).sort();

/**
 * Rows in which one numeric feature runs over its training range, and the others stay at their medians.
 * @param {import("./run.js").Run} run
 * @param {string} [feature] Its name. Otherwise the first is taken.
 */
export function lineThrough({ dataset, allParts }, feature) {
  const { features } = dataset.encoding;
  const names = features.flatMap((one) => ("levels" in one ? [] : one.name));
  if (names.length === 0) {
    throw new KernelscopeError(
      "not-supported",
      "This is drawn along a numeric feature, and these data have none.",
    );
  }
  const name = names.find((known) => known === feature) ?? names[0];
  return derived(allParts, `line ${name}`, () => {
    const columns = features.map((_, j) => sortedKnown(takeColumns(allParts.train.X, [j]).data));
    const along = features.findIndex((one) => one.name === name);
    const [low = 0, high = 0] = [columns[along][0], columns[along].at(-1)];
    const xs = [...linspace(low, high > low ? high : low + 1, ROWS)];
    const middle = columns.map((column) => column[column.length >> 1] ?? Number.NaN);
    const X = new Matrix(ROWS, middle.length, Float64Array.from(xs.flatMap((x) => middle.with(along, x))));
    return { X, xs, across: name, names, hasOthers: features.length > 1 };
  });
}
