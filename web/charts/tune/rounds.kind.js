/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The scores in each round of a halving search",
  requires: ["halving"],
  options: {
    reshuffle: { value: "boolean", help: "`false` hides Reshuffle folds" },
  },
};
