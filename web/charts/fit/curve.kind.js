import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The model over one feature",
  requires: ["oneFeature"],
  options: optionsNamed("ranges", "editable", "tool", "brief", "threshold", "epoch", "choosePlane"),
};
