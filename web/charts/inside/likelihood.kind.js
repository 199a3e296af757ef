import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The marginal likelihood over two parameters, with the fit marked on it",
  requires: ["process"],
  options: {
    axes: { value: "twoNames", help: "The two parameters, across and up" },
    ...optionsNamed("ranges", "output"),
  },
};
