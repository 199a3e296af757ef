/** What one experiment may ask for. docs/experiments.md lists these, and a test compares the two. */
export const LIMITS = Object.freeze({
  steps: 20,
  variants: 50,
  /** Grids in a list, and steps to try in one place. */
  choices: 100,
  candidates: 10_000,
  folds: 1000,
  permutations: 1000,
  fits: 1_000_000,
  classes: 100,
});
