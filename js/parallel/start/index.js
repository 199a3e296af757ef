// How a worker gets its code. The root package.json points "#start-worker" at the source files, which need no build.
// The build writes a package.json into this folder that gives bundlers the code as a string, since not all of them
// follow `new Worker`. See "Workers" in docs/architecture.md.
export { needsFile, startWorker } from "#start-worker";
