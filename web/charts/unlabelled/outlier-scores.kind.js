/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "How a detector's decision values are spread",
  requires: ["detector"],
  withoutLabels: ["detection"],
};
