import { optionsNamed } from "../options.js";

/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "[Formulas](kernels.md) in `x`, with a slider for each other name",
  uses: "nothing",
  options: {
    y: {
      value: "formulas",
      help: 'A formula, a list of them, or labels with one each: `{ "hinge": "max(0, 1 - x)" }`',
    },
    sliders: {
      value: "sliders",
      help: 'A name\'s first value, or its slider: `{ "a": 2, "b": { "value": 1, "min": 0.1, "max": 10, "log": true, "label": "Width" } }`',
    },
    labels: { value: "twoNames", help: "The titles of the two axes" },
    ...optionsNamed("ranges"),
  },
};
