import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A slider for the model's threshold",
  requires: ["twoClasses"],
  options: optionsNamed("epoch"),
  shape: "strip",
  height: 46,
};
