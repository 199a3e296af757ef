import { hingeLoss, KernelscopeError, linspace, logLoss } from "../../../js/inspect/index.js";
import { placesOf } from "../../engine/worker/points.js";

/** @type {Record<string, (margin: number) => number>} */
const LOSSES = {
  "logistic (base 2)": (margin) => logLoss([1], [1 / (1 + Math.exp(-margin))]) / Math.LN2,
  hinge: (margin) => hingeLoss([1], [margin]),
  mistake: (margin) => Number(margin <= 0),
};

/**
 * The losses against the margin, and the margins of the training rows.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function marginLosses(run) {
  const { model, parts, dataset } = run;
  if (dataset.classes?.length !== 2)
    throw new KernelscopeError("not-supported", "A margin needs two classes.");
  const [, positive] = dataset.classes;
  const decisions = /** @type {Float64Array} */ (model.decisionFunction(parts.train.X));
  const xs = [...linspace(-4, 4, 321)];
  return {
    xs,
    curves: Object.entries(LOSSES).map(([name, loss]) => ({ name, ys: xs.map(loss) })),
    across: "Margin",
    up: "Loss",
    log: false,
    margins: placesOf(run, ["train"]).map(
      ({ at }) => (parts.train.y[at] === positive ? 1 : -1) * decisions[at],
    ),
  };
}
