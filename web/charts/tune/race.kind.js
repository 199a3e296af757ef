/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Grid, random, halving and Bayesian search on one budget",
  requires: ["tuned"],
  options: {
    trials: { value: "count", help: "The budget, in cross-validations: from 4 to 300, and 25 if left out" },
  },
};
