// What `npm test -- quick` covers: what needs no compiler, browser or build, and fits in two minutes on two cores.

export const QUICK_STEPS = ["biome", "layers", "tsc", "format", "ruff", "node"];

/** A new test file is in the quick run, unless it matches one of these. */
const SLOW = [
  /fuzz/,
  /python|scikit-learn|formula-scripts/,
  /^tests\/(cli|course|lessons|web\/walk)\//,
  /^tests\/experiment\/(?!(format|run|version-1)\.test)/,
  /\/(examples|tutorials|released-names|memory|limits)\.test/,
  /\/(library\/(saving|background)|selection\/pool|web\/advice)\.test/,
];

/** @param {string} file */
export const isQuick = (file) => !SLOW.some((pattern) => pattern.test(file));
