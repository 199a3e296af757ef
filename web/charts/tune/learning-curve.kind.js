/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Cross-validated scores on more and more rows",
};
