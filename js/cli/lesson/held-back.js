// An assignment's page has none of the test rows of its figures' tables.
import { resolve } from "node:path";
import { splitData } from "../../experiment/stages/split.js";

/**
 * @import { Single } from "../../experiment/format/index.js"
 * @import { Dataset } from "../../experiment/stages/load.js"
 *
 * @typedef {{ source: string, rows: Iterable<number> }} Rows Positions in a file's table, or in an inline one.
 * @typedef {(message: string) => void} Refuse
 */

/**
 * The rows of the main table that are not test rows, and the split that parts them as before.
 * @param {Pick<Single, "data" | "split">} experiment
 * @param {Dataset} dataset
 */
export function withoutTestRows(experiment, dataset) {
  const { X, supplied, tableRows } = dataset;
  const { development, test } = splitData(dataset, experiment);
  const mainCount = X.rows - supplied.validation - supplied.test;
  /** @param {Iterable<number>} rows */
  const inTable = (rows) => [...rows].filter((row) => row < mainCount).map((row) => tableRows?.[row] ?? row);
  const { rows: listed, ...split } = experiment.split;
  const rows = listed && {
    train: listed.train.map((_, i) => i),
    validation: listed.validation.map((_, i) => listed.train.length + i),
  };
  return {
    // In the order in which the validation rows are cut from them.
    kept: inTable(development.rows),
    cut: inTable(test?.rows ?? []),
    split: { ...split, testSize: 0, ...(rows && { rows }) },
  };
}

/**
 * What tells one table from another.
 * @param {{ file?: string, table?: unknown, sheet?: unknown }} source
 * @param {string} folder
 */
export const sourceOf = ({ file, table, sheet }, folder) =>
  JSON.stringify(file ? [resolve(folder, file), sheet ?? null] : table);

/** Makes sure that no figure of a course publishes the rows that a task holds back. */
export class HeldBack {
  /** @type {Map<string, Set<number>>} */
  #held = new Map();
  /** @type {(Rows & { refuse: Refuse })[]} */
  #published = [];

  /** @param {Rows} rows */
  hold({ source, rows }) {
    this.#held.set(source, new Set([...(this.#held.get(source) ?? []), ...rows]));
  }

  /**
   * @param {Rows} rows
   * @param {Refuse} refuse
   */
  publish(rows, refuse) {
    this.#published.push({ ...rows, refuse });
  }

  check() {
    for (const { source, rows, refuse } of this.#published) {
      const count = [...rows].filter((row) => this.#held.get(source)?.has(row)).length;
      if (count === 0) continue;
      refuse(
        `This figure would publish ${count} of the test rows that a task holds back. Keep those in a file that ` +
          'only data.test names, or give both figures one split, and leave out "sealed": false.',
      );
    }
  }
}
