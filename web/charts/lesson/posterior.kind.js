import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Functions drawn from a Gaussian process's posterior, along one feature",
  requires: ["process", "regression", "numericFeature"],
  options: optionsNamed("feature"),
};
