import { WORKER_SOURCE } from "./source.js";

export const needsFile = false;

/** @type {string | undefined} */
let address;

/** A classic worker from a Blob: the one kind that needs no file for a bundler to find, and starts from file://. */
export function startWorker() {
  address ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  return new Worker(address);
}
