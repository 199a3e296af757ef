// The other end of refit.js.
import { KernelscopeError } from "../../core/errors.js";
import { runExperiment } from "../../experiment/run.js";

/**
 * A student reads the message, and has no use for sixteen digits.
 * @param {import("../../experiment/checks.js").Check} check
 */
const rounded = ({ message, actual, ...check }) => ({
  ...check,
  actual,
  message:
    typeof actual === "number" ? message.replace(/\S+$/, String(Number(actual.toPrecision(6)))) : message,
});

export const ready = () => true;

/**
 * @param {{ experiment: unknown, baseDir: string }} task
 * @returns {Promise<import("./refit.js").Refit>}
 */
export default async function refit({ experiment, baseDir }) {
  try {
    const result = await runExperiment(experiment, { baseDir, workers: 0 });
    const checks = [result, ...result.variants].flatMap(({ checks }) => checks);
    return { checks: checks.map(rounded) };
  } catch (error) {
    if (error instanceof KernelscopeError) return { problem: error.problem ?? error.message };
    throw error;
  }
}
