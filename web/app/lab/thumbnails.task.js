import { normalizeData } from "../../../js/inspect/index.js";
import { pictureOf } from "../../engine/worker/pictures.js";
import { dataSpace, project, rangeOf } from "../../engine/worker/projection.js";
import { datasetOf } from "../../engine/worker/run.js";

const MOST_DOTS = 300;
/** Among the digits, a clear 3. */
const SHOWN_PICTURE = 3;

/**
 * A dot for each dark pixel.
 * @param {import("../../engine/worker/pictures.js").Picture} picture
 */
function dotsOf({ width, inks }) {
  const place = (/** @type {number} */ pixel) => Math.round((100 * (pixel + 0.5)) / width);
  return Array.from(inks, (ink, at) =>
    ink > 0.4 ? `M${place(at % width) - 3} ${place(Math.floor(at / width)) - 3}h6v6h-6z` : "",
  ).join("");
}

/**
 * For each source, an SVG path of dots in a square of 100 for each colour.
 * @param {unknown} _run
 * @param {{ sources: unknown[] }} options
 */
export default (_run, { sources }) =>
  sources.map((source) => {
    const dataset = datasetOf(normalizeData(source));
    const picture = pictureOf(dataset, SHOWN_PICTURE);
    if (picture) return [dotsOf(picture)];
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
