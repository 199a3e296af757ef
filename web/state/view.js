// The settings in `view` that the page relies on. A bad one is refused as it arrives, so that it is never autosaved.
import * as v from "valibot";
import { finiteNumber, normalizeExperiment, parse, text } from "../../js/inspect/index.js";

/** @param {unknown} value */
const isCount = (value) => Number.isInteger(value) && Number(value) >= 0;
const count = v.custom(isCount, "a whole number, 0 or more");
const names = v.array(text, "a list of names");
const range = v.custom(
  (ends) => Array.isArray(ends) && ends.length === 2 && ends.every(Number.isFinite) && ends[0] < ends[1],
  "two rising numbers, [min, max]",
);

const settings = v.looseObject({
  threshold: v.optional(finiteNumber),
  epoch: v.optional(count),
  looks: v.optional(count),
  revealed: v.optional(names),
  features: v.optional(names),
  ranges: v.optional(
    v.object({ x: v.optional(range), y: v.optional(range) }, '{ "x": [min, max], "y": [min, max] }'),
  ),
  tool: v.optional(
    v.custom(
      (tool) => isCount(tool) || tool === "move" || tool === "erase",
      '"move", "erase" or a class\'s number',
    ),
  ),
});

/** @param {unknown} given */
export function normalizeForPage(given) {
  const experiment = normalizeExperiment(given);
  parse("view", settings, experiment.view);
  return experiment;
}
