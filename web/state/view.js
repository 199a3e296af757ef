// The settings in `view` that the page relies on. A bad one is refused as it arrives, so that it is never autosaved.
import * as v from "valibot";
import { normalizeExperiment, parse, text, VALUES } from "../../js/inspect/index.js";

const names = v.array(text, "a list of names");

const settings = v.looseObject({
  threshold: v.optional(VALUES.number),
  epoch: v.optional(VALUES.count),
  looks: v.optional(VALUES.count),
  revealed: v.optional(names),
  unfolded: v.optional(names),
  features: v.optional(names),
  ranges: v.optional(VALUES.ranges),
  colours: v.optional(v.array(VALUES.count, "a list of numbers")),
  tool: v.optional(VALUES.tool),
  firstModel: v.optional(v.object({ isPending: v.optional(v.boolean()), sentence: v.optional(text) })),
  searchSizes: v.optional(v.objectWithRest({ counts: v.record(text, VALUES.count) }, VALUES.count)),
});

/** @typedef {v.InferOutput<typeof settings> & Record<string, any>} View A chart may keep settings of its own there. */

/**
 * @param {unknown} given
 * @param {{ isFigure?: boolean }} [options]
 */
export function normalizeForPage(given, options) {
  const experiment = normalizeExperiment(given, options);
  parse("view", settings, experiment.view);
  return /** @type {Omit<typeof experiment, "view"> & { view: View }} */ (experiment);
}
