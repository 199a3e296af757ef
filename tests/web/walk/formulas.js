// The formula editor's acts, and what the rules mean for them.
import assert from "node:assert/strict";
import fc from "fast-check";
import { isFormula } from "../../../js/inspect/index.js";
import { editAsFormula, startFrom, typeFormula } from "../../../web/state/acts/formula.js";
import { STARTING_POINTS } from "../../../web/state/formulas.js";
import { featureCount } from "../../../web/state/presets.js";

const TEXTS = [
  "a * RBF(l) + dot(x, z)",
  "exp(-gamma * sum(abs(x - z)))",
  "dot(w, x) * dot(w, z)",
  "x[3] * z[3]",
  "sum(x - 2 * z)",
  "exp(-",
  "RBF(1) + <b>",
];

/** Only a kernel model has the editor. */
const onKernel =
  (act) =>
  ({ controller }, value) => {
    const { steps, data } = controller.experiment;
    const target = { name: "kernel", step: steps.at(-1), variant: null };
    return target.step.kernel && act(controller, target, featureCount(data), value);
  };

export const FORMULA_EDITS = {
  editAsFormula: [fc.constant(null), onKernel(editAsFormula)],
  typeFormula: [
    fc.constantFrom(...TEXTS),
    onKernel((controller, target, width, text) =>
      typeFormula(controller, target, text, { width, spell: "typing" }),
    ),
  ],
  startFrom: [
    fc.constantFrom(...STARTING_POINTS),
    onKernel((controller, target, width, start) => startFrom(controller, target, start, width)),
  ],
};

export const FORMULA_RULES = {
  "1: a mistake in a formula changes nothing"({ name, result, before, after }) {
    if (name === "typeFormula" && result?.mistake) assert.equal(after.work, before.work);
  },

  "1: a formula outlasts a change of data"({ name, before, after }) {
    const [was, now] = [before, after].map(({ experiment }) => experiment.steps.at(-1).kernel);
    if (name === "chooseData" && isFormula(was) && after.identity === before.identity) assert.equal(now, was);
  },
};
