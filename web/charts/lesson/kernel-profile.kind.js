/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The kernel against distance, or a formula along one feature",
  requires: ["profileKernel"],
  options: {
    gammas: { value: "numbers", help: "Others to draw beside the model's" },
    feature: { value: "text", help: "For a formula, the feature to draw along" },
  },
  withoutLabels: ["detection", "projection"],
};
