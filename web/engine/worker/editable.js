// Any data of one or two numeric features, as a table whose points can be moved without changing the split.
import { rowOf } from "../../../js/inspect/index.js";
import { MOST_POINTS } from "./projection.js";

/** @param {import("./run.js").Run} run */
export const isEditable = ({ dataset: { X, encoding, hasMissing, task } }) =>
  X.cols === (task === "classification" ? 2 : 1) &&
  X.rows <= MOST_POINTS &&
  !hasMissing &&
  encoding.features.every(({ kind }) => kind === "number");

/**
 * The rows in the order train, validation, test, with an unshuffled split that finds those parts again.
 * @param {import("./run.js").Run} run
 */
export function editableForm({
  dataset: { X, y, encoding, task, positiveClass },
  allParts: { train, validation, test },
}) {
  const features = encoding.features.map(({ name }) => name);
  const order = [train, validation, test].flatMap((part) => [...(part?.rows ?? [])]);
  const table = {
    columns: [...features, encoding.target],
    rows: order.map((row) => [...rowOf(X, row), y[row]]),
  };
  return {
    data: { table, target: encoding.target, features, task, positiveClass },
    split: { testSize: test?.rows.length ?? 0, validationSize: validation?.rows.length ?? 0, shuffle: false },
  };
}
