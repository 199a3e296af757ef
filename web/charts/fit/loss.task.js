import { KernelscopeError } from "../../../js/inspect/index.js";

const MOST_POINTS = 1000;

/**
 * The loss after each epoch, or after evenly spaced ones.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function loss({ predictor: { history } }) {
  if (!history)
    throw new KernelscopeError(
      "not-supported",
      "This model is not trained by epochs, so it has no such curve.",
    );
  const last = history.trainLoss.length - 1;
  const count = Math.min(last, MOST_POINTS);
  const xs = Array.from({ length: count + 1 }, (_, i) => Math.round((i * last) / (count || 1)));
  const curves = Object.entries({ train: history.trainLoss, validation: history.validationLoss })
    .filter(([, losses]) => losses)
    .map(([name, losses]) => ({ name, ys: xs.map((epoch) => Number(losses[epoch])) }));
  return { xs, curves, across: "Epoch", up: "Log loss", log: false };
}
