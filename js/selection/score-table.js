// Collects outcomes that arrive in any order, and reads them out in one order.
import { compute, output } from "../core/compute.js";
import { counted, KernelscopeError, toError, within } from "../core/errors.js";
import { Matrix } from "../core/matrix.js";
import { withoutWinnerDoubts } from "./doubts.js";
import { columnOf } from "./outcome.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Outcome } from "./outcome.js"
 */

const MOST_FITS = 1_000_000;

/** Mean scores this close count as equal: the same fold scores summed in another order can differ by rounding. */
export const TIE = 1e-12;

/** @param {Float64Array} scores */
export function summarise(scores) {
  const summary = new Float64Array(2);
  compute("summarise_scores", scores.length, scores, output(summary));
  return { meanScore: summary[0], stdScore: summary[1] };
}

/**
 * One warning for each kind of doubt or failure, with how many fits had it.
 * @param {Outcome[]} outcomes
 * @returns {Warning[]}
 */
export function tallyWarnings(outcomes) {
  /** @type {Map<string, { first: Warning, failed: boolean, fits: Set<Outcome> }>} */
  const kinds = new Map();
  /** @param {Outcome} outcome @param {Warning} first @param {boolean} failed */
  const note = (outcome, first, failed) => {
    const key = `${failed} ${first.code}`;
    if (!kinds.has(key)) kinds.set(key, { first, failed, fits: new Set() });
    kinds.get(key)?.fits.add(outcome);
  };
  for (const outcome of outcomes) {
    if (outcome.error) note(outcome, outcome.error, true);
    for (const doubt of withoutWinnerDoubts(outcome.warnings)) note(outcome, doubt, false);
  }
  return Array.from(kinds.values(), ({ first, failed, fits: { size } }) => {
    const share = `${size.toLocaleString("en-US")} of ${counted(outcomes.length, "fit")}`;
    const lead = `${share} ${failed ? "got no score (NaN)" : "had a warning"}: `;
    return within(lead, first, { fits: { count: size, of: outcomes.length, failed } });
  });
}

/**
 * The warnings of a whole job. If no fit at all succeeded, it throws the first failure instead.
 * @param {Outcome[]} outcomes
 */
export function conclude(outcomes) {
  const [{ error }, { length }] = [outcomes[0], outcomes];
  if (error && outcomes.every((outcome) => outcome.error)) {
    throw toError(
      within("No fit got a score. ", error, { fits: { count: length, of: length, failed: true } }),
    );
  }
  return tallyWarnings(outcomes);
}

/** @param {number} fits */
export function requireFewFits(fits) {
  if (fits <= MOST_FITS) return;
  throw new KernelscopeError(
    "too-large",
    `This takes ${counted(fits, "fit")}, and the limit is ${counted(MOST_FITS, "fit")}. Use fewer settings or folds.`,
    { values: { cause: "fits", fits, most: MOST_FITS } },
  );
}

/** A row for each candidate, size or permutation, and a column for each fold. */
export class ScoreTable {
  /** @type {Outcome[]} */
  #cells;
  /** @type {Int32Array} How many folds of each row have come in. */
  #filled;

  /**
   * @param {number} rows
   * @param {number} folds
   */
  constructor(rows, folds) {
    requireFewFits(rows * folds);
    this.rows = rows;
    this.folds = folds;
    this.done = 0;
    this.#cells = new Array(rows * folds);
    this.#filled = new Int32Array(rows);
  }

  get total() {
    return this.#cells.length;
  }

  /**
   * @param {number} row
   * @param {number} fold
   * @param {Outcome} outcome
   */
  set(row, fold, outcome) {
    this.#cells[row * this.folds + fold] = outcome;
    this.#filled[row]++;
    this.done++;
  }

  /** @param {number} row */
  isComplete(row) {
    return this.#filled[row] === this.folds;
  }

  /** @param {number} row */
  outcomes(row) {
    return this.#cells.slice(row * this.folds, (row + 1) * this.folds);
  }

  /**
   * @param {"score" | "trainScore" | "fitTime" | "scoreTime"} [kind]
   * @param {string} [metric] One of several; otherwise the one that decides.
   */
  scores(kind = "score", metric = undefined) {
    return new Matrix(this.rows, this.folds, columnOf(this.#cells, kind, metric));
  }

  conclude() {
    return conclude(this.#cells);
  }
}
