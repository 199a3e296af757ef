import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The model over a plane",
  requires: ["plane"],
  options: optionsNamed(
    "features",
    "ranges",
    "scaled",
    "choosePlane",
    "editable",
    "tool",
    "brief",
    "threshold",
    "epoch",
  ),
};
