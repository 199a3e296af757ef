import { SVC } from "kernelscope";

/** The larger label comes first, and would also sort first as text. */
export function labelOrder() {
  const X = [[3], [0], [4], [1]];
  const model = new SVC({ kernel: "linear", C: 100 }).fit(X, [10, 2, 10, 2]);
  return { classes: [...model.classes], decision: [...model.decisionFunction(X)] };
}
