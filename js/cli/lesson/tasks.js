// A task block: its figure's `expect` is the goal, and its controls are what may be changed.
import { show } from "../../core/errors.js";
import { withValues } from "../../core/keys.js";
import { experimentOf } from "../../course/course.js";
import { attemptAt, placeIn } from "../../course/tasks.js";
import { checkPaths } from "../../experiment/checks.js";
import { chartsOf } from "../../experiment/format/chart-options.js";
import { normalizeExperiment, parseJson } from "../../experiment/format/index.js";
import { withParams } from "../../experiment/format/steps.js";
import { runExperiment } from "../../experiment/run.js";
import { itemOf } from "./exercises.js";
import { mistake, mistakeAt } from "./mistakes.js";
import { valuesIn } from "./results.js";

/**
 * @import { Task } from "../../course/tasks.js"
 * @import { Experiment } from "../../experiment/format/index.js"
 * @import { Context } from "./compile.js"
 * @import { Exercise } from "./exercises.js"
 * @import { Report } from "./mistakes.js"
 * @import { Figure } from "./results.js"
 */

/**
 * @param {Experiment} start
 * @returns {Task["mayChange"]}
 */
function freedomsOf(start) {
  const charts = chartsOf(start).map(({ entry }) => entry);
  if (start.variants.length > 0) throw mistake("A task has one model. Remove its figure's variants.");
  if (charts.some(({ editable, tool }) => editable || tool !== undefined)) {
    throw mistake('A task is marked on its own rows, so its charts cannot be "editable" or have a "tool".');
  }
  /** @type {(string | Task["mayChange"][number])[]} */
  const controls = start.view.controls ?? [];
  const freedoms = controls.map((control) => (typeof control === "string" ? { name: control } : control));
  const fixed = freedoms.find(({ name }) => !placeIn(start, name));
  if (fixed)
    throw mistake(`A task is marked on its own data and split. Remove the control ${show(fixed.name)}.`);
  if (charts.some(({ kind }) => kind === "threshold")) freedoms.push({ name: "threshold" });
  if (freedoms.length === 0)
    throw mistake("Nothing can be changed in this task. Give its figure view.controls.");
  return freedoms;
}

/**
 * @param {Experiment} start
 * @param {Record<string, unknown>} solution
 */
function solvedSteps({ steps }, { threshold, ...params }) {
  // A new formula comes first, since the other keys may be its names.
  const isKernel = (/** @type {[string, unknown]} */ [key]) => /kernel(Params)?$/.test(key);
  const entries = Object.entries(params);
  const solved = [entries.filter(isKernel), entries.filter((entry) => !isKernel(entry))].reduce(
    (changed, values) => withParams(changed, Object.fromEntries(values)),
    steps,
  );
  return threshold === undefined
    ? solved
    : solved.with(-1, withValues(solved[solved.length - 1], { threshold }));
}

/**
 * @param {Exercise} exercise
 * @param {Figure[]} figures The lesson's.
 * @param {Context} context
 * @param {Report} report
 * @returns {Promise<Task | undefined>} Nothing if its figure has a mistake.
 */
export async function compileTask(exercise, figures, { tables, runs, heldBack }, report) {
  const { body, settings, line } = exercise;
  const blocks = body.filter(({ type }) => type === "figure");
  if (blocks.length !== 1) throw mistake(`A task needs one figure block, and this has ${blocks.length}.`);
  const figure = figures.findIndex((one) => one.names[0] === exercise.id);
  const { experiment, holdsBackTest } = figures[figure];
  if (!experiment) return undefined;
  const { expect } = /** @type {{ expect?: unknown }} */ (parseJson(blocks[0].content));
  const start = normalizeExperiment({ ...experimentOf(experiment, tables), expect });
  const { expect: goal } = start;
  if (Object.keys(goal).length === 0) throw mistake('The task has no goal. Give its figure an "expect".');
  checkPaths(goal, "expect");
  /** @type {Task} */
  const task = { kind: "task", ...itemOf(exercise), figure, goal, mayChange: freedomsOf(start) };
  if (heldBack) {
    if (!holdsBackTest && Object.keys(goal).some((path) => path.startsWith("scores.test"))) {
      const message =
        "The goal is about test rows that any reader can make again, since they are built in or generated. " +
        "To hold them back, take the data from a file.";
      report("warning", message, line);
    }
    return { ...task, holdsBackTest };
  }

  if (!settings.solution) throw mistake('The task has no solution. Add one, as in :solution: { "C": 10 }');
  const solution = valuesIn("solution", settings.solution);
  const solved = attemptAt(task, start, { steps: solvedSteps(start, solution) });
  if (solved.ignored.length > 0) {
    const message = `The solution changes ${solved.ignored.join(" and ")}, for which the figure has no control.`;
    throw mistakeAt(message, settings.solution);
  }
  if (runs) {
    for (const { passed, message } of (await runExperiment(solved.experiment)).checks) {
      if (!passed) report("unmet", `The solution misses the goal: ${message}`, settings.solution.line);
    }
    if ((await runExperiment(start)).passed) {
      report("unmet", "The task starts with its goal met. Start it elsewhere, or ask for more.", line);
    }
  }
  return { ...task, solution };
}
