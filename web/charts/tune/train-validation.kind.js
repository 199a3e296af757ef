/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Each setting's training score against its validation score",
  requires: ["search"],
};
