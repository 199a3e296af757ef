/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The classes, or the target, in each part of the split",
  uses: "data",
};
