import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The weights along one parameter",
  requires: ["linear", "parameter"],
  options: optionsNamed("param", "min", "max"),
};
