/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The largest gap between the first two variants' outputs",
  requires: ["twoVariants", "oneOutput"],
  shape: "strip",
};
