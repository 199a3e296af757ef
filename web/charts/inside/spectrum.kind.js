/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The Gram matrix's eigenvalues",
  requires: ["kernel"],
  withoutLabels: ["detection", "projection"],
};
