/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A search's ranking",
  requires: ["search"],
  options: {
    rows: { value: "count", help: "How many candidates are listed at first" },
  },
  height: 250,
};
