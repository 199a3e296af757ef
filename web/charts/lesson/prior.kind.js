import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Functions drawn from the kernel's prior, along one feature",
  requires: ["kernel", "numericFeature"],
  options: optionsNamed("feature"),
  withoutLabels: ["detection", "projection"],
};
