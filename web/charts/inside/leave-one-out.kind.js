import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The exact leave-one-out error along `alpha`",
  requires: ["leaveOneOut"],
  options: optionsNamed("min", "max"),
};
