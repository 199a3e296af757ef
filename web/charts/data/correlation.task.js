import { correlationMatrix, Matrix, NO_TARGET, rowOf } from "../../../js/inspect/index.js";
import { dataSpace } from "../../engine/worker/projection.js";
import { formatCount } from "../../shared/format.js";

const MOST_FEATURES = 40;

/**
 * Pearson's r between the features and, if asked, a target that is an amount or has a positive class.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ target?: boolean }} options
 */
export default function correlation({ dataset }, { target }) {
  const { y, classes, positiveClass, encoding } = dataset;
  const space = dataSpace(dataset);
  const names = space.names.slice(0, MOST_FEATURES);
  const width = names.length;
  if (target && !classes && encoding.target !== NO_TARGET) names.push(encoding.target);
  else if (target && positiveClass !== null) names.push(`${encoding.target} = ${positiveClass}`);
  const X = new Matrix(space.X.rows, names.length);
  for (const [i, row] of space.rows.entries()) {
    X.data.set(rowOf(space.X, i).subarray(0, width), i * X.cols);
    if (X.cols > width) X.data[i * X.cols + width] = Number(classes ? y[row] === positiveClass : y[row]);
  }
  const notes = [
    width < space.names.length && `the first ${width} of ${space.names.length} features`,
    X.rows < y.length && `a sample of ${formatCount(X.rows)} rows`,
  ];
  return { names, values: correlationMatrix(X).toArray(), note: notes.filter(Boolean).join(", ") };
}
