/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The loss by epoch",
  requires: ["epochs"],
};
