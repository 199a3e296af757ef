import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A regressor's predictions against the targets",
  requires: ["regression"],
  options: optionsNamed("brief"),
};
