import boundary from "../fit/boundary.kind.js";
import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "`boundary`, with a probe to drag and the rows that count most there",
  requires: ["plane", "kernel"],
  options: { ...boundary.options, ...optionsNamed("probe", "output") },
};
