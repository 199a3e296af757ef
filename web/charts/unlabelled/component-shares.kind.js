/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Each kernel component's share of the variance",
  requires: ["projection"],
  withoutLabels: ["projection"],
};
