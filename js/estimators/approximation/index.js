export { Nystroem } from "./nystroem.js";
export { RBFSampler } from "./rbf-sampler.js";
