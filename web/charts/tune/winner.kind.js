/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A search's best setting, and its test score",
  requires: ["search"],
  height: 200,
};
