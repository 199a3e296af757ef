// The other end of refit.js.
import { KernelscopeError } from "../../core/errors.js";
import { runExperiment } from "../../experiment/run.js";

export const ready = () => true;

/**
 * @param {{ experiment: unknown, baseDir: string }} task
 * @returns {Promise<import("./refit.js").Refit>}
 */
export default async function refit({ experiment, baseDir }) {
  try {
    const result = await runExperiment(experiment, { baseDir, workers: 0 });
    return { checks: [result, ...result.variants].flatMap(({ checks }) => checks) };
  } catch (error) {
    if (error instanceof KernelscopeError) return { problem: error.problem ?? error.message };
    throw error;
  }
}
