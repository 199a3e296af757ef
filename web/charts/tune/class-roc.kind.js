/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Each class's ROC curve against the rest, over the folds",
  requires: ["search", "classes"],
};
