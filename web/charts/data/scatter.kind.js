import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The rows on two features or principal components",
  uses: "data",
  options: {
    ...optionsNamed("features", "ranges", "scaled", "choosePlane", "brief"),
    split: { value: "boolean", help: "`false` hides which part each row is in" },
  },
};
