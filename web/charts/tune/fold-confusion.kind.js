/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The confusion matrix of the rows that a search's folds hold out",
  requires: ["search", "classes"],
};
