// Settings that are valid, but unlikely to do what their author meant.

import { collectWarnings, show, warning } from "../../core/errors.js";
import { mayApply, searchedOf } from "../format/searched.js";
import { definitionOf, stepNames, tagsOf } from "../format/steps.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Single } from "../format/index.js"
 * @import { Dataset } from "./load.js"
 * @import { Tuning } from "./search.js"
 */

/**
 * The parameters of a grid that have no effect in any candidate.
 * @param {Tuning} experiment
 * @returns {Warning[]}
 */
export function gridDoubts({ steps, search }) {
  const names = stepNames(steps);
  const all = searchedOf({ steps, search });
  return all.flatMap(({ key, index, name, param, owners, grid }) => {
    const beside = all.filter((one) => one.grid === grid && one.index === index);
    const [step] = owners;
    for (const [other, allowed] of Object.entries(param.when ?? {})) {
      const alone = { ...param, when: { [other]: allowed } };
      if (owners.some((owner) => mayApply(owner, alone, beside))) continue;
      const values = /** @type {unknown[]} */ (
        beside.find((one) => one.name === other)?.entry ?? [step[other]]
      );
      const earlier = steps.slice(0, index).findLastIndex((step) => name in definitionOf(step).schema);
      const cause = `while its ${other} is ${values.map(show).join(" or ")}`;
      return warning(
        "idle-parameter",
        `The grid varies the ${name} of ${step.type}, which has no effect ${cause}.`,
        {
          values: { key, param: name, type: step.type, other, otherValues: values },
          // Another grid of a list may need the key.
          remedies:
            all.filter((one) => one.key === key).length > 1
              ? []
              : [
                  earlier < 0
                    ? { action: "remove-from-grid", key }
                    : { action: "rename-in-grid", key, to: `${names[earlier]}__${name}` },
                ],
        },
      );
    }
    return [];
  });
}

/**
 * @param {Pick<Single, "data" | "split" | "steps">} experiment
 * @param {Dataset} dataset
 * @returns {Warning[]}
 */
export function setupDoubts({ data, split, steps }, { encoding }) {
  const { warnings, warn } = collectWarnings();
  if (split.fresh && split.fresh.randomState === data.randomState) {
    warn("leak", "The fresh points have the data's own seed, so they are not new.", {
      values: { cause: "same-seed" },
      remedies: [{ action: "reseed-fresh" }],
    });
  }
  const encoder = steps.find((step) => tagsOf(step).encodes);
  if (encoder && encoding.features.some(({ kind }) => kind === "number")) {
    const { type } = encoder;
    warn(
      "numbers-as-levels",
      `The ${type} step turns every distinct number into a column. Categories, and any column of codes that ` +
        "data.categorical lists, are encoded without it.",
      { values: { type }, remedies: [{ action: "remove-step", type }] },
    );
  }
  return warnings;
}
