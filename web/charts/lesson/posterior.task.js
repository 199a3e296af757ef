import { posteriorDraws } from "../../../js/inspect/index.js";
import { trainingSample } from "../../engine/worker/inside.js";
import { DRAWS, drawnCurves, lineThrough } from "../../engine/worker/line.js";

const MOST_POINTS = 600;

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ feature?: string }} options
 */
export default function posterior(run, { feature }) {
  const { X, ...line } = lineThrough(run, feature);
  const curves = drawnCurves(posteriorDraws(run.model, X, DRAWS));
  const sample = trainingSample(run, MOST_POINTS);
  // With other features, the rows do not lie on this line.
  const points = line.hasOthers ? [] : Array.from(sample.X.data, (x, i) => ({ x, y: Number(sample.y[i]) }));
  return { ...line, curves, points, up: run.dataset.encoding.target, log: false };
}
