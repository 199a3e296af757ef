/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The ROC curve of each fold, with their mean and spread",
  requires: ["search", "classes"],
};
