/** @type {import("../../../js/inspect/index.js").ChartKind} */
export default {
  shows: "Pictures with noise added, and rebuilt by kernel PCA",
  requires: ["projection", "wayBack", "pictures"],
  withoutLabels: ["projection"],
  height: 230,
  options: {
    noise: {
      value: "number",
      help: "The standard deviation of the noise, as a share of full ink: 0.25 unless given",
    },
  },
};
