import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Whether the probabilities mean what they say",
  requires: ["probabilities"],
  options: optionsNamed("part", "epoch"),
};
