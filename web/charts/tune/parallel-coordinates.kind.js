/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A line for each setting of a search, through its parameters to its score",
  requires: ["search"],
  options: {
    reshuffle: { value: "boolean", help: "`false` hides Reshuffle folds" },
  },
};
