import { gramOf, takeRows } from "../../../js/inspect/index.js";
import { derived } from "../../engine/worker/cache.js";
import { trainingSample } from "../../engine/worker/inside.js";
import { originsOf } from "../../engine/worker/origins.js";
import { dataSpace, project } from "../../engine/worker/projection.js";

/** About a pixel for each. */
const MOST_ROWS = 400;

/**
 * The kernel between training rows, sorted by class and then from left to right as they are drawn.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function gram(run) {
  const { dataset } = run;
  const { classes } = dataset;
  const sample = trainingSample(run, MOST_ROWS);
  const sorted = derived(sample, "sorted", () => {
    const space = dataSpace(dataset);
    const xs = space.X.cols === 1 ? space.X.data : project(space, {}).xs;
    const places = Array.from(sample.rows, (row, at) => ({
      at,
      code: classes?.indexOf(sample.y[at]) ?? 0,
      x: xs[space.rows.indexOf(row)] ?? Number.MAX_VALUE,
    })).sort((a, b) => a.code - b.code || a.x - b.x);
    return {
      X: takeRows(
        sample.X,
        places.map(({ at }) => at),
      ),
      rows: places.map(({ at }) => sample.rows[at]),
      codes: places.map(({ code }) => code),
    };
  });
  const { numbers } = originsOf(run);
  const values = gramOf(run.model, sorted.X).data;
  return {
    values,
    least: values.reduce((least, value) => Math.min(least, value), 0),
    most: values.reduce((most, value) => Math.max(most, value), 0),
    rows: sorted.rows,
    numbers: sorted.rows.map((row) => numbers[row]),
    codes: sorted.codes,
    classes,
    note: sample.note,
  };
}
