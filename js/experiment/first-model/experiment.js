import { tableToProblem } from "../../tables/problem.js";
import { suggestProblem } from "../../tables/suggest.js";
import { tally } from "../../tables/table.js";
import { EXPERIMENT_FORMAT, normalizeExperiment } from "../format/index.js";
import { loadDataSync } from "../stages/load.js";
import { splitData } from "../stages/split.js";
import { searchFirstModel } from "./search.js";
import { soundSteps, splitFor } from "./start.js";

/**
 * @import { Choices } from "../../tables/suggest.js"
 * @import { Table } from "../../tables/table.js"
 * @import { WorkOptions } from "../stages/search.js"
 */

/**
 * The experiment that the lab arrives at when it opens a table, with no default written out.
 * @param {Table} table
 * @param {{ label: string, source: { file: string }, choices: Choices } & WorkOptions} options `source` is the
 *   table's file, with any reading options.
 */
export async function firstExperiment(table, { label, source, choices, ...work }) {
  const { target, task, positiveClass, features, roles } = suggestProblem(table, choices);
  const { y, warnings } = tableToProblem(table, choices);
  const sizes = task === "classification" ? [...tally(y).values()] : undefined;
  const sound = {
    kernelscope: EXPERIMENT_FORMAT,
    label,
    data: { ...source, target, task, ...(positiveClass !== null && { positiveClass }), ...roles, features },
    split: splitFor(task, y.length, sizes && { count: sizes.length, smallest: Math.min(...sizes) }),
    steps: soundSteps(task, table.rowCount),
  };
  const checked = normalizeExperiment(sound);
  const dataset = loadDataSync(checked.data, { main: table });
  const { steps, sentence } = await searchFirstModel(dataset, splitData(dataset, checked), work);
  return {
    experiment: { ...sound, steps: steps ?? sound.steps },
    sentence,
    warnings: [...table.warnings, ...warnings],
  };
}
