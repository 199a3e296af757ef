/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "How much each searched parameter matters",
  requires: ["search"],
};
