/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "The kernel against distance",
  requires: ["profileKernel"],
  options: {
    gammas: { value: "numbers", help: "Others to draw beside the model's" },
  },
};
