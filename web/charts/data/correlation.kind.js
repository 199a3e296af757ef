/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The features' correlations",
  options: {
    target: { value: "boolean", help: "`true` adds the target" },
  },
};
