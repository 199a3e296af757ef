// The options that several kinds of chart declare.

/** @typedef {import("../../js/inspect/index.js").ChartOption} ChartOption */

/** @satisfies {Record<string, ChartOption>} */
const OPTIONS = {
  brief: { value: "boolean", help: "`true` shortens the legend, for a small picture" },
  chooseMetric: { value: "boolean", help: "`true` adds a menu of metrics" },
  chooseParam: { value: "boolean", help: "`true` adds a menu of parameters" },
  choosePlane: { value: "boolean", help: "`true` adds menus for the two features" },
  editable: { value: "boolean", help: "`true` adds tools to draw, drag and erase points" },
  epoch: { value: "count", help: "Stops the training at this epoch" },
  feature: { value: "text", help: "The feature to draw along" },
  features: { value: "twoNames", help: "Two features to draw, in place of the principal components" },
  max: { value: "number", help: "Where the parameter's axis ends" },
  metric: { value: "metric", help: "The metric, named as in a [result](experiments.md)" },
  min: { value: "number", help: "Where the parameter's axis starts" },
  output: { value: "count", help: "Which of a multiclass model's sums, counted from 0" },
  own: { value: "boolean", help: "`true` puts the experiment's own model before its variants" },
  param: { value: "text", help: "The parameter to vary" },
  part: { value: "part", help: "The rows to judge by: `train`, `validation` or `test`" },
  probe: { value: "probe", help: 'Fixes the probe: `{ "x": 0.2, "y": 1 }`, or `{ "row": 7 }`' },
  ranges: { value: "ranges", help: 'The axes: `{ "x": [a, b], "y": [c, d] }`' },
  reshuffle: { value: "boolean", help: "`false` hides Reshuffle folds" },
  scaled: { value: "boolean", help: "Whether the principal components are those of scaled features" },
  threshold: { value: "number", help: "The score above which a row is called positive" },
  tool: { value: "tool", help: 'The tool in hand: `"move"`, `"erase"` or a class\'s number' },
};

/** @param {(keyof typeof OPTIONS)[]} names */
export const optionsNamed = (...names) => Object.fromEntries(names.map((name) => [name, OPTIONS[name]]));
