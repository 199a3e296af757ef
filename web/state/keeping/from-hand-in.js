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
 * @param {Question} question
 * @param {QuestionAnswer} after
 * @returns {Part | null}
 */
function answerPart(work, question, after) {
  if (!takesAnswer(question, after)) return null;
  const { answer } = work.answerTo(question);
  const before = isBlankAnswer(answer) ? undefined : answer;
  return { name: question.name, before, after, apply: () => work.setAnswer(question, after) };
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
    const before = work.standingOn(task).isTried ? work.figure(task.figure).changes?.steps : undefined;
    return { name: task.name, before, after: steps, apply: () => work.setFigure(task.figure, { steps }) };
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    return null;
  }
}

/**
 * What opening a hand-in would do. Work that the file says nothing of stays as it is.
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
  const found = [...Object.keys(answers), ...Object.keys(experiments)].map((id) => {
    const item = work.lesson.items.find((one) => one.id === id);
    return { title: item?.name ?? show(id), part: item && partFor(item) };
  });
  const before = work.notes.name?.trim() || undefined;
  const parts = [
    { name: "your name", before, after: name, apply: () => work.note({ name }) },
    ...found.flatMap(({ part }) => part ?? []),
  ].filter((part) => JSON.stringify(part.before) !== JSON.stringify(part.after));
  return {
    replaced: parts.flatMap((part) => (part.before === undefined ? [] : part.name)),
    leftOut: found.flatMap(({ title, part }) => (part ? [] : title)),
    apply() {
      for (const part of parts) part.apply();
      work.changed(true);
    },
  };
}
