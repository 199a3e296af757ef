import {
  answerColumns,
  idPositions,
  readRowsFor,
  scoreRows,
  verbatimColumns,
} from "../../../js/inspect/index.js";
import { problemOf } from "../import/problem.js";
import { answersAt, openedModel, scoreColumns } from "./new-rows.js";

/**
 * @import { Run } from "../../engine/worker/run.js"
 * @typedef {{ source: ArrayBuffer | string, read?: import("../../../js/inspect/index.js").ReadOptions }} Request
 */

/**
 * @param {Run} run
 * @param {Request} request
 */
async function predictionsFor(run, { source, read = {} }) {
  const opened = openedModel(run);
  const { table, X, warnings } = await readRowsFor(opened, source, read);
  const ids = await verbatimColumns(opened, source, read, idPositions(opened, table));
  const answers = answersAt(run, X);
  const scored = scoreRows(opened, table, X, (rows) => answersAt(run, rows));
  const idNames = new Set(ids.map(({ name }) => name));
  /** @type {{ name: string, values: ArrayLike<unknown> }[]} */
  const columns = [
    { name: "Row", values: table.rowNumbers },
    ...ids,
    ...answerColumns(run.model, answers, "Predicted"),
    ...scoreColumns(run, answers),
    ...table.columns.filter(({ name }) => !idNames.has(name)),
  ];
  return {
    columns: columns.map(({ name }) => name),
    rows: table.rowNumbers.map((_, row) =>
      columns.map(({ values }) => (Number.isNaN(values[row]) ? null : values[row])),
    ),
    scored,
    warnings: [...warnings, ...(scored?.warnings ?? [])],
  };
}

/**
 * A prediction for each row of a new file, and the scores if it has the target; or why it cannot be read.
 * @param {Run} run
 * @param {Request} request
 */
export default (run, request) =>
  predictionsFor(run, request).then(
    (predictions) => ({ predictions, problem: undefined }),
    (error) => ({
      predictions: undefined,
      problem: problemOf(error, { part: "main", source: request.source }),
    }),
  );
