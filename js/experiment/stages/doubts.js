// Settings that are valid, but unlikely to do what their author meant.
import { show } from "../../core/errors.js";
import { expandGrid } from "../format/grid.js";
import { definitionOf, resolveKey, stepNames } from "../format/steps.js";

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
    for (const [other, needed] of Object.entries(param.when ?? {})) {
      const values = tried.get(`${names[index]}__${other}`) ?? [steps[index][other]];
      if (!Array.isArray(values) || values.some((value) => needed.includes(value))) continue;
      const earlier = steps.slice(0, index).findLastIndex((step) => name in definitionOf(step).schema);
      const remedy =
        earlier < 0
          ? "Remove it from the grid."
          : `For that of ${steps[earlier].type}, write "${names[earlier]}__${name}".`;
      const cause = `while its ${other} is ${values.map(show).join(" or ")}`;
      return {
        code: "idle-parameter",
        message: `The grid varies the ${name} of ${steps[index].type}, which has no effect ${cause}. ${remedy}`,
      };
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
  const warnings = [];
  if (split.fresh && split.fresh.randomState === data.randomState) {
    warnings.push({
      code: "leak",
      message:
        "The fresh points have the data's own seed, so they are not new. Change split.fresh.randomState.",
    });
  }
  if (
    steps.some(({ type }) => type === "OneHotEncoder") &&
    encoding.features.some(({ kind }) => kind === "number")
  ) {
    warnings.push({
      code: "numbers-as-levels",
      message:
        "The OneHotEncoder step turns every distinct number into a column. Categories are encoded without it: " +
        "remove it, and list any column of codes in data.categorical.",
    });
  }
  return warnings;
}
