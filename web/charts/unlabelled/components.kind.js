import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The rows on the first two kernel components",
  requires: ["projection"],
  withoutLabels: ["projection"],
  options: optionsNamed("brief"),
};
