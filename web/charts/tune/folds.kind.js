/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Each fold's rows, classes, groups and score",
  requires: ["search"],
};
