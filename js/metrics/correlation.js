import { compute, output } from "../core/compute.js";
import { toMatrix } from "../core/input.js";
import { Matrix } from "../core/matrix.js";
import { showList, withWarnings } from "./common.js";

/** @import { MatrixLike } from "../core/input.js" */

/**
 * Pearson's correlation of every pair of columns. A constant column has none: its entries are NaN, and the
 * result's `warnings` say so.
 * @param {MatrixLike} X
 */
export function correlationMatrix(X) {
  const rows = toMatrix(X);
  const result = new Matrix(rows.cols, rows.cols);
  compute("metric_correlation", rows, output(result));
  const constant = Float64Array.from({ length: rows.cols }, (_, j) => j).filter((j) =>
    Number.isNaN(result.data[j * rows.cols + j]),
  );
  const message = `A constant column has no correlations, so these columns are NaN: ${showList(constant)}.`;
  return withWarnings(result, constant.length > 0 ? [{ code: "constant-column", message }] : []);
}
