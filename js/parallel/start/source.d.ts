// source.js is written by scripts/build-worker.js, and is not committed.
export const WORKER_SOURCE: string;
