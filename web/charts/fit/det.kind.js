import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Misses against false alarms, on axes that stretch low rates (a DET curve)",
  requires: ["classes"],
  options: optionsNamed("part", "threshold", "epoch"),
};
