import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "All the variants' scores",
  options: optionsNamed("metric", "chooseMetric", "own"),
};
