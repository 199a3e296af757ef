import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A search's scores over two parameters",
  requires: ["search"],
  options: optionsNamed("reshuffle"),
};
