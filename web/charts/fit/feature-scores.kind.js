/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The features in order of their scores, and which are kept",
  requires: ["selection"],
};
