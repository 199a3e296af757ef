import { Worker } from "node:worker_threads";
import { WORKER_SOURCE } from "./source.js";

export const needsFile = false;

export function startWorker() {
  const source = `globalThis.self = require("node:worker_threads").parentPort;\n${WORKER_SOURCE}`;
  // The parent's flags stay behind: with --input-type=module, for one, the script would have no `require`.
  return new Worker(source, { eval: true, execArgv: [] });
}
