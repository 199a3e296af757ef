// The options that the SVMs share.
import { boolean, integer, number } from "../../core/schema.js";
import { kernelSchema } from "../kernels/index.js";

export const svmKernelSchema = kernelSchema({ kernel: "rbf", gamma: "scale", coef0: 0 });

export const priceParam = number({
  default: 1,
  above: 0,
  slider: { min: 0.01, max: 1000, log: true },
  simpler: "lower",
  help: "The price of an error: larger values fit the training rows more closely.",
});

/**
 * @param {"lower" | "higher"} simpler
 * @param {string} help
 */
export const nuParam = (simpler, help) =>
  number({ default: 0.5, above: 0, max: 1, slider: { min: 0.01, max: 1 }, simpler, help });

export const solverSchema = {
  tol: number({
    default: 1e-3,
    above: 0,
    slider: { min: 1e-9, max: 0.1, log: true },
    advanced: true,
    help: "The solver stops when no pair of rows breaks the optimality conditions by this much.",
  }),
  maxIter: integer({
    default: -1,
    min: -1,
    slider: { min: -1, max: 10000 },
    advanced: true,
    help: "The most steps for one machine, or -1 for ten million or 100 a row, whichever is more.",
  }),
  shrinking: boolean({
    default: true,
    advanced: true,
    help: "Whether to set settled rows aside once the cache is full, which saves time.",
  }),
  cacheSize: number({
    default: 200,
    above: 0,
    slider: { min: 10, max: 700, log: true },
    advanced: true,
    help: "The most memory for kernel rows, in MiB.",
  }),
};
