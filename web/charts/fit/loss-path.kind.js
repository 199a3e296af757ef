import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The loss along one parameter",
  requires: ["parameter"],
  options: optionsNamed("param", "min", "max", "chooseParam"),
};
