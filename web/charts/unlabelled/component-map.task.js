import { linspace, Matrix, takeColumns } from "../../../js/inspect/index.js";
import { derived } from "../../engine/worker/cache.js";
import { rangeOf } from "../../engine/worker/projection.js";
import { isoLines, overhanging, signedShades } from "../../engine/worker/surface.js";
import { requireProjection, requireThat, rowsOnPlane } from "../../engine/worker/unlabelled.js";

const SIDE = 64;
/** Where lines are drawn besides zero, as shares of the largest value on the rows. */
const LEVELS = [-0.75, -0.5, -0.25, 0.25, 0.5, 0.75];

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {import("../../engine/worker/unlabelled.js").PlaneOptions & { output?: number }} options
 */
export default function componentMap(run, options) {
  requireProjection(run);
  const { space, rest, drawing } = rowsOnPlane(run, { ...options, features: undefined });
  requireThat(space.X.cols === 2, "two features");
  const { x, y } = overhanging(drawing.frame);
  const all = derived(run.fit, JSON.stringify(["components", x, y]), () => {
    const [across, up] = [x, y].map(([low, high]) => [...linspace(low, high, SIDE)]);
    const grid = new Matrix(
      SIDE * SIDE,
      2,
      up.flatMap((height) => across.flatMap((place) => [place, height])),
    );
    return rest.transform(grid);
  });
  const output = Number(options.output) < all.cols ? Number(options.output) : 0;
  const values = takeColumns(all, [output]).data;
  const onRows = takeColumns(/** @type {Matrix} */ (run.answers("train").components), [output]).data;
  const unit = Math.max(...rangeOf(onRows, 0).map(Math.abs));
  const [lines, margins] = [[0], LEVELS].map((levels) =>
    levels.flatMap((level) => isoLines(values, SIDE, level * unit)),
  );
  return {
    ...drawing,
    surface: { x, y, side: SIDE, shades: signedShades(values, 0, unit, true), lines, margins },
    output,
    count: all.cols,
  };
}
