import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The scores in each round of a halving search",
  requires: ["halving"],
  options: optionsNamed("reshuffle"),
};
