// How the ridge classifiers turn labels into numbers to regress on.
import { compute, output } from "../core/compute.js";
import { Matrix } from "../core/matrix.js";
import { choice } from "../core/schema.js";

/** @import { ClassTarget } from "./classifier.js" */

export const codingParam = choice({
  default: "signed",
  choices: ["signed", "zero-one"],
  sklearn: null,
  advanced: true,
  help: "The targets: -1 and 1, cut at 0; or 0 and 1, cut at 0.5.",
});

/**
 * A row of targets for each output, and the cut that is subtracted from a prediction to give a decision value.
 * @param {"signed" | "zero-one"} coding
 * @param {ClassTarget} target
 */
export function codedTargets(coding, { classes, codes }) {
  const targets = new Matrix(classes.length === 2 ? 1 : classes.length, codes.length);
  compute("code_targets", codes, coding === "signed" ? -1 : 0, output(targets));
  return { targets, cut: coding === "signed" ? 0 : 0.5 };
}
