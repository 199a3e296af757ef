import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Whether one variant is really better than another",
  requires: ["twoVariants"],
  options: optionsNamed("metric"),
};
