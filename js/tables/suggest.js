// Completes what a user has said about a table into a whole problem: target, task, positive class, features.
import { counted, KernelscopeError, show, suggest } from "../core/errors.js";
import { choice, other, resolveOptions } from "../core/schema.js";
import { guessPositiveClass, guessTarget, guessTask } from "./guess-target.js";
import { LIMITS, pastLimit } from "./limits.js";
import { withBlankTarget } from "./no-target.js";
import { columnList, isReference } from "./options.js";
import { profileOf, REASONS, reasonToLeaveOut } from "./profile.js";
import { ROLE_NAMES, ROLES } from "./roles.js";
import { columnFinder, levelFinder, sortedLevels, tally } from "./table.js";

/**
 * @import { Label } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 * @import { Task } from "./guess-target.js"
 * @import { Profile, Reason } from "./profile.js"
 * @import { Role } from "./roles.js"
 * @import { Table } from "./table.js"
 */

export const CHOICES = {
  target: other({
    default: /** @type {string | number | false | null} */ (null),
    help: "The column to predict, or false for none.",
    expected: "a column name, or a position from 0",
    accepts: (value) => value === null || value === false || isReference(value),
  }),
  task: choice({
    default: null,
    choices: ["classification", "regression", null],
    help: "Whether the target holds classes or amounts.",
  }),
  positiveClass: other({
    default: /** @type {Label | boolean | null} */ (null),
    help: "The class that precision, recall and the ROC curve are about.",
    expected: "one of the target's labels",
    accepts: (value) => value === null || ["string", "number", "boolean"].includes(typeof value),
  }),
  features: columnList("Exactly the columns to learn from, in this order."),
  exclude: columnList("Columns to leave out, besides the suggested ones."),
  categorical: columnList("Columns of numbers that are codes, not amounts."),
  ...ROLES,
};

/**
 * @typedef {Partial<Params<typeof CHOICES>>} Choices
 *
 * @typedef {object} Suggestion
 * @property {string} target
 * @property {string | null} passedOver The column that would have been guessed, had it more than one value.
 * @property {Task} task
 * @property {Label[] | null} classes Sorted; null for regression.
 * @property {Label | null} positiveClass Null unless there are two classes or one was chosen.
 * @property {string[]} features
 * @property {Partial<Record<Role, string>>} roles The column of each role that one has.
 * @property {{ name: string, reason: Reason, message: string }[]} leftOut
 * @property {string[]} categorical The features that hold numbers and were chosen as categories.
 * @property {string[]} maybeCategorical The other features whose few whole numbers could be codes.
 */

/** A model that has seen some of a patient's rows finds the others easy. */
const MAY_GROUP = " that repeats (unless its rows are kept together as a group, the scores may be too good)";

/** @param {string} message */
const unusable = (message) => new KernelscopeError("unusable-table", message);

/**
 * @param {Profile} target
 * @param {Task} task
 */
function checkTarget({ column, counts, present }, task) {
  const subject = `The target ${show(column.name)}`;
  if (present === 0) throw unusable(`${subject} has no values. Choose another target.`);
  const example = show(counts.keys().next().value);
  if (task === "regression") {
    if (column.kind === "number") return;
    throw unusable(
      `${subject} holds labels such as ${example}, and regression needs numbers. ` +
        'Set task to "classification", or choose another target.',
    );
  }
  if (counts.size === 1) {
    throw unusable(`${subject} is ${example} in every row. Choose a target with at least two classes.`);
  }
  if (counts.size > LIMITS.levels) {
    throw pastLimit(
      `${subject} has more than ${counted(LIMITS.levels, "class", "classes")}, which is the limit`,
      column.kind === "number" ? 'Set task to "regression"' : "Choose another target",
    );
  }
}

/**
 * @param {Label[] | null} classes
 * @param {Label | boolean | null} chosen
 */
export function positiveClassOf(classes, chosen) {
  if (chosen === null) return classes?.length === 2 ? guessPositiveClass(classes) : null;
  const index = classes ? levelFinder(classes)(typeof chosen === "boolean" ? String(chosen) : chosen) : -1;
  if (classes && index >= 0) return classes[index];
  const remedy = classes
    ? `the target has no such class. ${suggest(String(chosen), classes.map(String))}`
    : 'regression has no classes. Leave it out, or set task to "classification".';
  throw new KernelscopeError("invalid-option", `positiveClass is ${show(chosen)}, but ${remedy}`);
}

/**
 * @param {Table} table
 * @param {Choices} [choices] What the user has fixed.
 * @returns {Suggestion}
 */
export function suggestProblem(table, choices) {
  const fixed = resolveOptions("data", CHOICES, choices);
  if (fixed.target === false)
    return suggestProblem(withBlankTarget(table), {
      ...fixed,
      target: table.columns.length,
      task: "regression",
    });
  if (table.columns.length < 2) {
    throw unusable(
      `The table has ${counted(table.columns.length, "column")}. A model needs a target and at least one feature.`,
    );
  }
  const all = table.columns.map(profileOf);
  const reasons = all.map((profile) => reasonToLeaveOut(profile, all.length));
  const find = columnFinder(table.columns.map(({ name }) => name));
  const [chosen, excluded, categorical] = /** @type {const} */ (["features", "exclude", "categorical"]).map(
    (option) => new Set(fixed[option]?.map((reference) => all[find(reference, option)])),
  );

  const roles = new Map(
    ROLE_NAMES.flatMap((role) => {
      const reference = fixed[role];
      return reference === null ? [] : [/** @type {const} */ ([role, all[find(reference, role)]])];
    }),
  );
  const cast = new Set(roles.values());

  const free = all.filter((profile) => !chosen.has(profile) && !excluded.has(profile) && !cast.has(profile));
  const usable = free.filter(({ position }) => !reasons[position]);
  if (fixed.target === null && free.length === 0) {
    throw unusable("Every column is in features or exclude, so none is left to predict. Name the target.");
  }
  const target =
    fixed.target === null
      ? guessTarget(all, usable.length > 0 ? usable : free, reasons, fixed.task)
      : all[find(fixed.target, "target")];
  const plausible = free.filter(({ position }) => !reasons[position] || reasons[position] === "constant");
  const likeliest =
    fixed.target === null && plausible.length > 0 ? guessTarget(all, plausible, reasons, fixed.task) : target;
  if (chosen.has(target)) {
    throw unusable(
      `${show(target.column.name)} is the target, so it would give the answer away. Take it out of features.`,
    );
  }
  for (const [role, profile] of roles) {
    if (profile !== target) continue;
    throw unusable(
      `${show(target.column.name)} is the target, so it cannot be the ${role} too. Choose another column.`,
    );
  }
  const task = fixed.task ?? (categorical.has(target) ? "classification" : guessTask(target));
  checkTarget(target, task);
  const classes = task === "classification" ? sortedLevels(target.counts) : null;

  const others = all.filter((profile) => profile !== target);
  const wanted = fixed.features
    ? [...chosen]
    : others.filter(
        (profile) => !cast.has(profile) && (!reasons[profile.position] || categorical.has(profile)),
      );
  const features = new Set(wanted.filter((profile) => !excluded.has(profile)));
  const numeric = [...features].filter(({ column }) => column.kind === "number");
  /** @param {Profile[]} profiles */
  const namesOf = (profiles) => profiles.map(({ column }) => column.name);
  return {
    target: target.column.name,
    passedOver:
      likeliest !== target && reasons[likeliest.position] === "constant" ? likeliest.column.name : null,
    task,
    classes,
    positiveClass: positiveClassOf(classes, fixed.positiveClass),
    features: namesOf([...features]),
    roles: Object.fromEntries([...roles].map(([role, { column }]) => [role, column.name])),
    leftOut: others
      .filter((profile) => !features.has(profile) && !cast.has(profile))
      .map(({ column: { name, values }, position, present }) => {
        const reason = reasons[position] ?? "chosen";
        const mayGroup = reason === "id" && !roles.has("group") && tally(values).size <= present / 2;
        return { name, reason, message: `${show(name)} ${REASONS[reason]}${mayGroup ? MAY_GROUP : ""}` };
      }),
    categorical: namesOf(numeric.filter((profile) => categorical.has(profile))),
    maybeCategorical: namesOf(
      numeric.filter(
        (profile) =>
          !categorical.has(profile) && profile.isWhole && profile.counts.size > 2 && profile.counts.size <= 8,
      ),
    ),
  };
}

/**
 * The names of the columns that a problem uses, the target first.
 * @param {Suggestion} suggestion
 */
export const columnsInUse = ({ target, features, roles }) => [
  ...new Set([target, ...features, ...Object.values(roles)]),
];
