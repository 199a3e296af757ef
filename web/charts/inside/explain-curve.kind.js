import curve from "../fit/curve.kind.js";
import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "`curve`, with a probe to drag and the rows that count most there",
  requires: ["oneFeature", "kernel"],
  options: { ...curve.options, ...optionsNamed("probe", "output") },
};
