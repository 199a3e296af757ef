import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "One metric on each part, beside a baseline",
  options: optionsNamed("metric", "chooseMetric", "threshold", "epoch"),
  shape: "strip",
  height: 104,
  withoutLabels: ["detection", "projection"],
};
