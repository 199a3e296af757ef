/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The best score beside `search.nested` and `search.permutations`",
  requires: ["search"],
  options: {
    closable: { value: "boolean", help: "`true` adds a button that stops the checks" },
  },
  height: 440,
};
