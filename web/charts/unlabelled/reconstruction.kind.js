import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Where kernel PCA and its way back move each row",
  requires: ["projection", "wayBack", "twoFeatures"],
  withoutLabels: ["projection"],
  options: optionsNamed("ranges", "brief"),
};
