/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Functions drawn from the kernel's prior, along one feature",
  requires: ["kernel", "numericFeature"],
  options: {
    feature: { value: "text", help: "The feature to draw along" },
  },
  withoutLabels: ["detection", "projection"],
};
