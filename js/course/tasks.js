// A lesson's tasks: what of a student's experiment counts, and what comes from the task.
import { KernelscopeError, show } from "../core/errors.js";
import { isRecord } from "../core/input.js";
import { bareName, valueAt, withValues } from "../core/keys.js";
import { isFormula } from "../estimators/kernels/formula.js";
import { normalizeExperiment } from "../experiment/format/index.js";
import { locate } from "../experiment/format/places.js";
import { searchedOf } from "../experiment/format/searched.js";
import { normalizeSteps, stepNames } from "../experiment/format/steps.js";

/**
 * @import { Expect } from "../experiment/format/expect.js"
 * @import { Experiment } from "../experiment/format/index.js"
 * @import { Step } from "../experiment/format/steps.js"
 *
 * @typedef {{ name: string, label?: string, min?: number, max?: number, choices?: unknown[] }} Freedom A control of
 *   the task's figure, or the model's "threshold".
 *
 * @typedef {object} Task
 * @property {"task"} kind
 * @property {string} id
 * @property {string} name Such as "Task 2".
 * @property {string} prompt Its first paragraph, as plain text.
 * @property {number} points
 * @property {number} figure Its position among the lesson's.
 * @property {Expect} goal
 * @property {Freedom[]} mayChange
 * @property {Record<string, unknown>} [solution] Values by name. It is left out of an assignment.
 * @property {boolean} [holdsBackTest] Whether the page lacks the test rows.
 */

/** @param {unknown} a @param {unknown} b */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {Freedom} freedom
 * @param {any} value
 */
function checkBounds({ name, label = bareName(name), min, max, choices }, value) {
  const allowed = choices
    ? !choices.some((choice) => isSame(choice, value)) && `one of ${choices.map(show).join(", ")}`
    : (min !== undefined && !(value >= min) && `at least ${min}`) ||
      (max !== undefined && !(value <= max) && `at most ${max}`);
  if (!allowed) return;
  throw new KernelscopeError("outside-task", `In this task ${label} must be ${allowed}, not ${show(value)}.`);
}

/**
 * The step that a name belongs to, and the key there.
 * @param {Experiment} experiment
 * @param {string} name
 */
export function placeIn(experiment, name) {
  const { steps } = experiment;
  if (name === "threshold") return { index: steps.length - 1, key: name };
  const place = locate(experiment, name);
  if (place?.section !== "steps") return undefined;
  return { index: steps.indexOf(/** @type {Step} */ (place.owner)), key: place.name };
}

/**
 * The task's own experiment, with the student's values for what may be changed and the goal as its `expect`. Only the
 * student's `steps` are read, so no file that they name is. Throws if a value is not valid, or is out of bounds.
 * @param {Pick<Task, "goal" | "mayChange">} task
 * @param {unknown} figure The task's, with its rows.
 * @param {unknown} student
 * @returns {{ experiment: Experiment, ignored: string[] }} `ignored` names the student's other changes to the steps.
 */
export function attemptAt({ goal, mayChange }, figure, student) {
  const start = normalizeExperiment(figure);
  const theirs = normalizeSteps(isRecord(student) ? student.steps : undefined);
  const [names, theirNames] = [stepNames(start.steps), stepNames(theirs)];
  const twins = names.map((name) => /** @type {Step | undefined} */ (theirs[theirNames.indexOf(name)]));
  const steps = [...start.steps];
  for (const freedom of mayChange) {
    const place = placeIn(start, freedom.name);
    const twin = place && twins[place.index];
    if (!twin) continue;
    const { index, key } = place;
    const [before, value] = [valueAt(start.steps[index], key), valueAt(twin, key)];
    // An edited formula may no longer have this name.
    if (value === undefined && key !== "threshold") continue;
    if (!isSame(value, before)) checkBounds(freedom, value);
    const isOpenKernel = key === "kernel" && !freedom.choices;
    if (isOpenKernel && isFormula(value) && !isFormula(before)) continue;
    // A formula's editor has a slider for each of its names.
    const values = isOpenKernel && isFormula(before) && { kernelParams: twin.kernelParams };
    steps[index] = withValues(steps[index], { [key]: value, ...values });
  }
  const experiment = normalizeExperiment({ ...start, steps, expect: goal });
  // A click on a search's chart sets what is searched, which changes no result.
  const searched = searchedOf(start);
  /** @type {(index: number, key: string) => boolean} */
  const isSearched = (index, key) =>
    searched.some((one) => one.index === index && one.name.split("__")[0] === key);
  const ignored = isSame(names, theirNames)
    ? theirs.flatMap((step, i) =>
        Object.keys({ ...step, ...steps[i] }).filter(
          (key) => !isSame(step[key], steps[i][key]) && !isSearched(i, key),
        ),
      )
    : ["steps"];
  return { experiment, ignored };
}
