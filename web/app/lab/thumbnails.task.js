import { normalizeData } from "../../../js/inspect/index.js";
import { dataSpace, project, rangeOf } from "../../engine/worker/projection.js";
import { datasetOf } from "../../engine/worker/run.js";

const MOST_DOTS = 300;

/**
 * For each source, an SVG path of dots in a square of 100 for each colour.
 * @param {unknown} _run
 * @param {{ sources: unknown[] }} options
 */
export default (_run, { sources }) =>
  sources.map((source) => {
    const dataset = datasetOf(normalizeData(source));
    const { y, classes } = dataset;
    const space = dataSpace(dataset);
    // A regression is shown as its target against its one feature or first component.
    const { xs, ys } = space.X.cols > 1 ? project(space, {}) : { xs: space.X.data, ys: y };
    const [across, up] = [xs, classes ? ys : y].map((values) => {
      const [low, high] = rangeOf(/** @type {Float64Array} */ (values), 0);
      return Array.from(/** @type {Float64Array} */ (values), (value) =>
        Math.round((100 * (value - low)) / (high - low)),
      );
    });
    const paths = (classes ?? [0, 1]).map(() => "");
    for (let row = 0; row < y.length; row += Math.ceil(y.length / MOST_DOTS)) {
      paths[classes?.indexOf(y[row]) ?? 1] += `M${across[row]} ${100 - up[row]}h0`;
    }
    return paths;
  });
