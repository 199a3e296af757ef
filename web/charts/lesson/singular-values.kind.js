/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The singular values that are kept, and the cutoff",
  requires: ["singularValues"],
};
