import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The answer at the probe, as a sum over training rows",
  requires: ["kernel"],
  options: optionsNamed("features", "scaled", "probe", "output", "epoch"),
  shape: "companion",
  height: 260,
};
