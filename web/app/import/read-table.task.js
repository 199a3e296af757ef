import {
  inlineToTable,
  isMissing,
  KernelscopeError,
  readTable,
  suggestProblem,
  tableToInline,
  tableToProblem,
  tally,
} from "../../../js/inspect/index.js";
import { Cache } from "../../engine/worker/cache.js";

/**
 * @import { Choices, Table } from "../../../js/inspect/index.js"
 *
 * @typedef {object} Options
 * @property {number} id The same for as long as the source is.
 * @property {ArrayBuffer | string} [source] Without one, the experiment's own table.
 * @property {import("../../../js/inspect/index.js").ReadOptions} [read]
 * @property {Choices} [choices]
 * @property {boolean} [whole] Whether to give the table itself, in place of a preview.
 */

const PREVIEW_ROWS = 5;
const tables = new Cache(1);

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
export function preview(table, choices) {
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
 * @param {Options} options
 */
export default async function read({ experiment }, { id, source, read, choices, whole }) {
  const table = await tables.get(JSON.stringify([id, read]), async () =>
    source === undefined ? inlineToTable(experiment.data.table) : readTable(source, read),
  );
  if (!whole) return preview(table, choices);
  tables.keepOnly("");
  return tableToInline(table);
}
