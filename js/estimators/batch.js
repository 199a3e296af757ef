// Several fits on the same rows, which the core makes in one call and returns stacked.
import { output } from "../core/compute.js";
import { collectWarnings } from "../core/errors.js";
import { Matrix, rowOf, takeColumns } from "../core/matrix.js";
import { allFinite } from "../core/state.js";
import { evaluate } from "./expansion.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { ClassTarget } from "./classifier.js"
 * @import { PathPoint } from "./predictor.js"
 * @import { Expansion } from "./expansion.js"
 */

/** @param {ClassTarget} target */
export const outputCount = ({ classes }) => (classes.length === 2 ? 1 : classes.length);

export class Batch {
  /** @param {{ fits: number, outputs: number, width: number, reportSize: number }} sizes */
  constructor({ fits, outputs, width, reportSize }) {
    this.outputs = outputs;
    this.weights = new Matrix(fits * outputs, width);
    this.intercepts = new Float64Array(fits * outputs);
    this.reports = new Matrix(fits, reportSize);
  }

  /** The last arguments of the core's routine. */
  get results() {
    return /** @type {const} */ ([output(this.weights), output(this.intercepts), output(this.reports.data)]);
  }

  /** @param {number} fit */
  report(fit) {
    return rowOf(this.reports, fit);
  }

  /**
   * Applies every fit to held-out rows, whose kernel values are computed once for all.
   * @param {Matrix} X
   * @param {(fit: number, warn: Warn) => boolean} review Warns as an ordinary fit would, or says false to leave
   *   the setting to one.
   * @param {Pick<Expansion, "kernel" | "centers">} [basis]
   * @returns {PathPoint[]}
   */
  points(X, review, basis = {}) {
    const { outputs, weights, intercepts } = this;
    const values = evaluate({ ...basis, weights, intercepts }, X);
    return Array.from({ length: this.reports.rows }, (_, fit) => {
      const { warnings, warn } = collectWarnings();
      const columns = Array.from({ length: outputs }, (_, column) => fit * outputs + column);
      const raw = takeColumns(values, columns);
      return review(fit, warn) && allFinite(raw.data) ? { raw, warnings } : null;
    });
  }
}
