/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Two features lifted to three, with the classifier's plane",
  requires: ["twoClasses", "twoFeatures", "linear", "threeWeights"],
};
