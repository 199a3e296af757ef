/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "What a Bayesian search expected before each trial, its doubt, and its choice",
  requires: ["bayes"],
  options: {
    param: { value: "text", help: "The parameter to draw along" },
    trial: { value: "count", help: "The trial to start at, counted from 1" },
  },
};
