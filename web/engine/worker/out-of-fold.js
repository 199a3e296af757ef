import { heldOutAnswers, KernelscopeError } from "../../../js/inspect/index.js";
import { searchOf, tuningIn } from "./search.js";
import { shared } from "./shared.js";

/**
 * What the search's winner says of the rows that each fold holds out.
 * @param {import("./run.js").Run} run
 * @param {import("./serve.js").Work} work
 */
export async function outOfFold(run, work) {
  const { cv } = tuningIn(run).search;
  const { dataset } = run;
  if (!dataset.classes)
    throw new KernelscopeError(
      "not-supported",
      "This chart is for classes, and these data have an amount to predict.",
    );
  const { steps } = run.with((await searchOf(run, work)).bestParams).experiment;
  const folds = await shared(run, ["out-of-fold", steps, cv], work, (control) =>
    heldOutAnswers({ steps, cv }, dataset, run.allParts.development, control),
  );
  return { classes: dataset.classes, folds };
}
