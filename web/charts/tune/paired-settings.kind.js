/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Whether a search's best setting is really better than another",
  requires: ["search"],
};
