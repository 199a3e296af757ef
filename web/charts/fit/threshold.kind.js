import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "A slider that the classifier's charts follow",
  requires: ["twoClasses"],
  options: optionsNamed("epoch"),
  shape: "strip",
  height: 46,
};
