// A hand-in as a reader's work again, so that they can go on at another computer.
import {
  attemptAt,
  experimentOf,
  isBlankAnswer,
  KernelscopeError,
  show,
  takesAnswer,
} from "../../../js/inspect/index.js";

/**
 * @import { Course, HandIn, Item, LessonTask, Question, QuestionAnswer } from "../../../js/inspect/index.js"
 * @import { LessonWork } from "./lesson-work.js"
 * @typedef {{ name: string, before: unknown, after: unknown, apply: () => void }} Part `before` is undefined where
 *   the reader has nothing to lose.
 */

/**
 * @param {LessonWork} work
 * @param {Item} item
 * @returns {unknown} The reader's answer or steps, if there are any.
 */
function heldBy(work, item) {
  if (item.kind === "task")
    return work.standingOn(item).isTried ? work.figure(item.figure).changes?.steps : undefined;
  const { answer } = work.answerTo(item);
  return isBlankAnswer(answer) ? undefined : answer;
}

/**
 * An answer that was handed in counts as checked, or a finished lesson would open with its questions still to do.
 * @param {LessonWork} work
 * @param {Question} question
 * @param {QuestionAnswer} after
 * @returns {Part | null}
 */
function answerPart(work, question, after) {
  if (!takesAnswer(question, after)) return null;
  const before = heldBy(work, question);
  return { name: question.name, before, after, apply: () => work.setAnswer(question, after, true) };
}

/**
 * The figure gets what marking would take of the attempt.
 * @param {LessonWork} work
 * @param {LessonTask} task
 * @param {unknown} attempt
 * @param {Course["tables"]} tables
 * @returns {Part | null}
 */
function taskPart(work, task, attempt, tables) {
  const figure = experimentOf(work.lesson.figures[task.figure], tables);
  try {
    const { steps } = attemptAt(task, figure, attempt).experiment;
    const before = heldBy(work, task);
    return { name: task.name, before, after: steps, apply: () => work.setFigure(task.figure, { steps }) };
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    return null;
  }
}

/**
 * @param {LessonWork} work
 * @param {Item} item
 * @returns {Part} That takes the reader's work on it away.
 */
function emptyPart(work, item) {
  const apply = () =>
    item.kind === "task" ? work.setFigure(item.figure, {}) : work.setAnswer(item, item.options ? [] : "");
  return { name: item.name, before: heldBy(work, item), after: undefined, apply };
}

/**
 * What opening a hand-in would do. Work that the file says nothing of stays as it is, unless that is under another
 * name: one student's answers must not pass for another's.
 * @param {LessonWork} work
 * @param {HandIn} handIn
 * @param {Course["tables"]} tables
 * @returns {{ replaced: string[], leftOut: string[], apply: () => void }} The names of what the reader would lose, and
 *   of what the lesson no longer has a place for.
 */
export function planFromHandIn(work, { name, lesson, answers, experiments }, tables) {
  if (lesson !== work.lesson.id) {
    throw new KernelscopeError(
      "invalid-hand-in",
      `It was made in the lesson ${show(lesson)}, and this is ${show(work.lesson.id)}. Open it there.`,
    );
  }
  /** @type {(item: Item) => Part | null} */
  const partFor = (item) =>
    item.kind === "task"
      ? taskPart(work, item, experiments[item.id], tables)
      : answerPart(work, item, answers[item.id]);
  const { items } = work.lesson;
  const given = new Map(items.map((item) => [item.id, partFor(item)]));
  const before = work.notes.name?.trim() || undefined;
  const isAnothers = before !== undefined && before !== name;
  const parts = [
    { name: "your name", before, after: name, apply: () => work.note({ name }) },
    ...items.flatMap((item) => given.get(item.id) ?? (isAnothers ? emptyPart(work, item) : [])),
  ].filter((part) => JSON.stringify(part.before) !== JSON.stringify(part.after));
  return {
    replaced: parts.flatMap((part) => (part.before === undefined ? [] : part.name)),
    leftOut: [...Object.keys(answers), ...Object.keys(experiments)]
      .filter((id) => !given.get(id))
      .map((id) => items.find((item) => item.id === id)?.name ?? show(id)),
    apply() {
      for (const part of parts) part.apply();
      work.changed(true);
    },
  };
}
