import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The cross-validated score or cost of each threshold, and the one chosen",
  requires: ["tunedThreshold"],
  options: optionsNamed("epoch"),
};
