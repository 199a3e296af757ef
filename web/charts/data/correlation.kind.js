/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The features' correlations",
  uses: "data",
  options: {
    target: { value: "boolean", help: "`true` adds the target" },
  },
};
