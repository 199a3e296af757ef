import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The fit of the candidate that is pointed at",
  options: optionsNamed("features", "ranges", "scaled", "brief"),
  shape: "companion",
};
