/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The rows",
  uses: "data",
  height: 340,
};
