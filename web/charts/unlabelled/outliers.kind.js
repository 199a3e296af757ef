import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A detector's boundary, and the rows outside it",
  requires: ["detector", "plane"],
  withoutLabels: ["detection"],
  options: optionsNamed("features", "ranges", "scaled", "choosePlane", "editable", "tool", "brief"),
};
