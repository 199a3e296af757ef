/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A search's scores over two parameters",
  requires: ["search"],
  options: {
    reshuffle: { value: "boolean", help: "`false` hides Reshuffle folds" },
  },
};
