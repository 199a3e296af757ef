/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The terms of the model's sum, and the sum",
  requires: ["regression", "oneFeature", "kernel"],
};
