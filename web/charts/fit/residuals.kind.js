import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A regressor's errors against its predictions",
  requires: ["regression"],
  options: optionsNamed("brief"),
};
