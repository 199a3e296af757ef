/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The rows",
  height: 340,
};
