import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "All the variants' ROC curves",
  requires: ["classes"],
  options: {
    ...optionsNamed("part", "own"),
    against: { value: "label", help: "With more than two classes, the one to set against the rest" },
  },
};
