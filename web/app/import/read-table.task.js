import {
  isMissing,
  KernelscopeError,
  suggestProblem,
  tableToProblem,
  tally,
} from "../../../js/inspect/index.js";
import { tableOf } from "./source.js";

/** @import { Choices, Table } from "../../../js/inspect/index.js" */

const PREVIEW_ROWS = 5;

/**
 * What would be learnt from, or why nothing can be. A table that cannot be used is still shown.
 * @param {Table} table
 * @param {Choices} [choices]
 */
function judge(table, choices) {
  /** @type {ReturnType<typeof suggestProblem> | undefined} */
  let suggestion;
  try {
    suggestion = suggestProblem(table, choices);
    const { y, warnings } = tableToProblem(table, {
      ...choices,
      target: suggestion.target,
      features: suggestion.features,
    });
    const sizes = suggestion.classes && [...tally(y).values()];
    return {
      suggestion,
      warnings,
      classes: sizes ? { count: sizes.length, smallest: Math.min(...sizes) } : undefined,
    };
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    return { suggestion, warnings: [], problem: error.message };
  }
}

/**
 * @param {Table} table
 * @param {Choices} [choices]
 */
function preview(table, choices) {
  const verdict = judge(table, choices);
  return {
    ...verdict,
    rowCount: table.rowCount,
    columns: table.columns.map(({ name, kind, values }) => ({
      name,
      kind,
      missing: [...values].filter(isMissing).length,
      first: [...values.slice(0, PREVIEW_ROWS)],
    })),
    warnings: [...table.warnings, ...verdict.warnings],
  };
}

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {import("./source.js").Source & { choices?: Choices }} options
 */
export default async (run, options) => preview(await tableOf(run, options), options.choices);
