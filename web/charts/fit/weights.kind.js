import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The weights, or the dual weights",
  options: optionsNamed("epoch"),
};
