import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The confusion matrix",
  requires: ["classes"],
  options: optionsNamed("part", "threshold", "epoch"),
};
