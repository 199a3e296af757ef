/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The kernel between every two training rows",
  requires: ["kernel"],
  withoutLabels: ["detection", "projection"],
};
