import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The ROC curve and its AUC",
  requires: ["classes"],
  options: optionsNamed("part", "threshold", "epoch"),
};
