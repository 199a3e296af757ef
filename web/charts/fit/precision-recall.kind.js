import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Precision against recall",
  requires: ["classes"],
  options: optionsNamed("part", "threshold", "epoch"),
};
