/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Logistic and hinge loss, with the training rows' margins",
  requires: ["twoClasses"],
};
