// What `npm test -- quick` covers: what needs no compiler or browser, and fits in two minutes on two cores.

export const QUICK_STEPS = ["biome", "layers", "tsc", "format", "ruff", "node"];

/** A new test file is in the quick run, unless it matches one of these. */
const SLOW = [
  /fuzz/,
  /python|scikit-learn|formula-scripts|experiment\/weights/,
  /^tests\/(cli|lessons|web\/walk)\//,
  /^tests\/experiment\/(searches|first-model|folds|to-javascript|unlabelled)\./,
  /\/(examples|tutorials|syntax|released-names|memory|limits)\.test/,
];

/** @param {string} file */
export const isQuick = (file) => !SLOW.some((pattern) => pattern.test(file));
