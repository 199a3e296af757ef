import { Worker } from "node:worker_threads";

/** A bundler may have left the file behind. */
export const needsFile = true;

/**
 * The parent's flags stay behind: with --input-type, for one, a worker refuses to load a file.
 * @returns {any}
 */
export const startWorker = () =>
  new Worker(new URL("../../worker/kernelscope-node.js", import.meta.url), { execArgv: [] });
