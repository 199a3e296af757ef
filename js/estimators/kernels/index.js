export { checkKernel, reviewKernel } from "./check.js";
export { gram, gramDiagonal, kernelMatrix } from "./gram.js";
export { kernelCode, kernelInput, trainingInput } from "./input.js";
export { kernelSchema, pairwiseSchema, resolveGamma } from "./options.js";
export { GIVEN_VALUES, isPrecomputed, traitsOf } from "./traits.js";
