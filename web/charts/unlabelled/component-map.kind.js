import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "One kernel component over the plane",
  requires: ["projection", "twoFeatures"],
  withoutLabels: ["projection"],
  options: {
    ...optionsNamed("ranges", "editable", "tool", "brief"),
    output: { value: "count", help: "Which component, counted from 0" },
  },
};
