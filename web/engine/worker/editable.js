// Data of one or two numeric features, whose points can be drawn, moved and erased.
import { NO_TARGET, rowOf } from "../../../js/inspect/index.js";
import { MOST_POINTS } from "./projection.js";

/** @import { Run } from "./run.js" */

/**
 * A new point would have no group or weight, and could not say which of several tables it belongs to.
 * @param {Run} run
 */
export const isEditable = ({ dataset: { X, encoding, hasMissing, task, roleValues, supplied } }) =>
  X.cols === (task === "classification" ? 2 : 1) &&
  encoding.target !== NO_TARGET &&
  X.rows <= MOST_POINTS &&
  !hasMissing &&
  encoding.features.every(({ kind }) => kind === "number") &&
  Object.keys(roleValues).length + supplied.validation + supplied.test === 0;

/**
 * The data's columns spelt out, with a table if they have none, and a split that lists the rows of each part.
 * @param {Run} run
 */
export function editableForm({ experiment: { data, split }, dataset, allParts }) {
  const { X, y, encoding, task, positiveClass } = dataset;
  const features = encoding.features.map(({ name }) => name);
  const table = () => ({
    columns: [...features, encoding.target],
    rows: Array.from(/** @type {ArrayLike<unknown>} */ (y), (label, row) => [...rowOf(X, row), label]),
    // With no header above them, the rows keep their numbers.
    skippedRows: [],
  });
  const [train, validation, test] = [allParts.train, allParts.validation, allParts.test].map((part) => [
    ...(part?.rows ?? []),
  ]);
  const rows = train.length < X.rows ? { train, validation, test } : undefined;
  return {
    data: { ...(!data.table && { table: table() }), target: encoding.target, features, task, positiveClass },
    split: { ...split, fresh: null, rows },
  };
}
