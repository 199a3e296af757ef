import { inlineTables } from "../../../js/inspect/index.js";
import { classesToDraw, pointsIn } from "../../shared/drawn-points.js";
import { rangeOf } from "./projection.js";

/**
 * What a chart needs to draw a canvas that has too few points for a model.
 * @param {import("./run.js").Run} run
 * @param {import("./projection.js").Plane["ranges"]} [ranges]
 */
export function blankCanvas({ experiment: { data } }, ranges) {
  const drawn = pointsIn(data);
  const classes = data.task === "classification" ? classesToDraw(drawn) : null;
  const [xs, ys] = [Float64Array.from(drawn, ({ x }) => x), Float64Array.from(drawn, ({ y }) => y)];
  const [x, y] = [xs, ys].map((values) => rangeOf(values.length > 1 ? values : [-1, 1]));
  const rowNumbers = inlineTables(data).main?.rowNumbers ?? [];
  /** @type {import("./points.js").Points} */
  const points = {
    id: Math.random(),
    xs,
    ys,
    rows: Int32Array.from(drawn.keys()),
    targets: classes ? Float64Array.from(drawn, ({ label }) => classes.indexOf(label)) : ys,
    numbers: Int32Array.from(drawn, ({ row }) => rowNumbers[row]),
    marks: new Uint8Array(drawn.length),
    classes,
    target: data.target,
    targetRange: [0, 1],
    parts: ["train"],
    sampledFrom: null,
  };
  /** @type {[string, string]} */
  const titles = [data.features[0], data.features[1] ?? data.target];
  return {
    points,
    titles,
    frame: { x, y, ...ranges },
    predicted: undefined,
    supportCount: undefined,
    editable: true,
    draft: null,
  };
}
