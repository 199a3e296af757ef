// Several fits on the same rows, which the core makes in one call and returns stacked.
import { fromStruct, output, toStructs } from "../core/compute.js";
import { collectWarnings } from "../core/errors.js";
import { Matrix, takeColumns } from "../core/matrix.js";
import { allFinite } from "../core/state.js";
import { evaluate } from "./expansion.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { StructName } from "../wasm/structs.js"
 * @import { ClassTarget } from "./classifier.js"
 * @import { Expansion } from "./expansion.js"
 * @import { PathPoint } from "./predictor.js"
 */

/** @param {ClassTarget} target */
export const outputCount = ({ classes }) => (classes.length === 2 ? 1 : classes.length);

/** @template {StructName} Report */
export class Batch {
  /**
   * @param {Report} reportName The struct in which the core says how each fit went.
   * @param {{ fits: number, outputs: number, width: number }} sizes
   */
  constructor(reportName, { fits, outputs, width }) {
    this.reportName = reportName;
    this.fits = fits;
    this.outputs = outputs;
    /** For each fit in turn, a row for each output. */
    this.weights = new Matrix(fits * outputs, width);
    this.intercepts = new Float64Array(fits * outputs);
    this.reports = toStructs(reportName, fits);
  }

  /** The last arguments of the core's routine. */
  get results() {
    return /** @type {const} */ ([output(this.weights), output(this.intercepts), output(this.reports)]);
  }

  /** @param {number} fit */
  report(fit) {
    return fromStruct(this.reportName, this.reports, fit);
  }

  /**
   * Applies every fit to held-out rows, whose kernel values are computed once for all.
   * @param {Matrix} X
   * @param {(fit: number, warn: Warn) => unknown} review Warns as an ordinary fit would. If it returns false, the
   *   setting is left to one.
   * @param {Pick<Expansion, "kernel" | "centers">} [basis]
   * @returns {PathPoint[]}
   */
  points(X, review, basis = {}) {
    const { fits, outputs, weights, intercepts } = this;
    const values = evaluate({ ...basis, weights, intercepts }, X);
    return Array.from({ length: fits }, (_, fit) => {
      const { warnings, warn } = collectWarnings();
      const columns = Array.from({ length: outputs }, (_, column) => fit * outputs + column);
      const raw = takeColumns(values, columns);
      return review(fit, warn) !== false && allFinite(raw.data) ? { raw, warnings } : null;
    });
  }
}
