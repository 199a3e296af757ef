/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Plays and scrubs the training",
  requires: ["epochs"],
  shape: "strip",
};
