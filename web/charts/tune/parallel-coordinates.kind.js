import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A line for each setting of a search, through its parameters to its score",
  requires: ["search"],
  options: optionsNamed("reshuffle"),
};
