import { KernelscopeError } from "../../../js/inspect/index.js";

/**
 * The refusal of a chart that draws something that the model lacks.
 * @param {string} lack
 */
export const lacking = (lack) =>
  new KernelscopeError("not-supported", `The model has no ${lack}.`, { values: { cause: "lack", lack } });
