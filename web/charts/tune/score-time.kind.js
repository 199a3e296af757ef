/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Each setting's score against the time that it takes to fit",
  requires: ["search"],
};
