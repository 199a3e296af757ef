export { makeBlobs } from "./blobs.js";
export { makeCurve } from "./curve.js";
export { loadDataset } from "./datasets.js";
export { makeFormula } from "./formula.js";
export { makeCheckerboard, makeCircles, makeMoons, makeSpiral, makeXor } from "./shapes.js";
export { geomspace, linspace } from "./spacing.js";
