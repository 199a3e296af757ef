// Settings that are valid, but unlikely to do what their author meant.

import { collectWarnings, show, warning } from "../../core/errors.js";
import { applies } from "../../core/schema.js";
import { expandGrid } from "../format/grid.js";
import { definitionOf, resolveKey, stepNames, tagsOf } from "../format/steps.js";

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
  const grid = Object.entries(expandGrid(search.grid, steps));
  const tried = new Map(grid.map(([key, values]) => [resolveKey(steps, key).fullKey, values]));
  return grid.flatMap(([key]) => {
    const { index, name, param } = resolveKey(steps, key);
    for (const other of Object.keys(param.when ?? {})) {
      const values = tried.get(`${names[index]}__${other}`) ?? [steps[index][other]];
      const alone = { ...param, when: { [other]: param.when?.[other] ?? [] } };
      if (
        !Array.isArray(values) ||
        values.some((value) => applies(alone, { ...steps[index], [other]: value }))
      )
        continue;
      const earlier = steps.slice(0, index).findLastIndex((step) => name in definitionOf(step).schema);
      const cause = `while its ${other} is ${values.map(show).join(" or ")}`;
      return warning(
        "idle-parameter",
        `The grid varies the ${name} of ${steps[index].type}, which has no effect ${cause}.`,
        {
          values: { key, param: name, type: steps[index].type, other, otherValues: values },
          remedies: [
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
