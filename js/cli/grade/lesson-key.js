// A lesson's Markdown as the key: its questions with their answers, and its tasks with their rows and goals.
import { counted, KernelscopeError, show } from "../../core/errors.js";
import { experimentOf } from "../../course/course.js";
import { isBlank, markAnswer } from "../../course/questions.js";
import { attemptAt } from "../../course/tasks.js";
import { nameOfValue } from "../../course/value-names.js";
import { listed } from "../../tables/table.js";
import { builtChartKinds } from "../files.js";
import { compileCourse, describeFinding, isMistake } from "../lesson/compile.js";
import { note, short } from "../terminal.js";
import { reasonOf } from "./refit.js";
import { notMarkable } from "./work.js";

/**
 * @import { Course, Lesson } from "../../course/course.js"
 * @import { HandIn } from "../../course/hand-in.js"
 * @import { Answer, Question } from "../../course/questions.js"
 * @import { Task } from "../../course/tasks.js"
 * @import { Key, Mark } from "./marks.js"
 * @import { Refitter } from "./refit.js"
 * @typedef {Mark & { note?: string, identity?: unknown }} Marked
 */

/** @param {Question} question */
function rightAnswerOf({ options, answer }) {
  if (answer) return `${short(answer.value)}${answer.tolerance ? ` ± ${short(answer.tolerance)}` : ""}`;
  return options?.flatMap(({ text, isRight }) => (isRight ? text : [])).join("; ");
}

/**
 * @param {Question} question
 * @param {Answer | undefined} given
 * @returns {Marked}
 */
function markQuestion(question, given) {
  const { verdict, points } = markAnswer(question, given);
  const answer = verdict === "blank" ? undefined : [given].flat().sort().join("; ");
  const feedback = [answer === undefined ? "You gave no answer." : `Your answer: ${answer}`];
  if (verdict !== "right" && question.kind !== "text")
    feedback.push(`The right answer: ${rightAnswerOf(question)}`);
  const wanted = question.options ? "an option of the key" : "a number";
  const note = verdict === "unreadable" ? `${show(answer)} is not ${wanted}.` : undefined;
  return { points, answer, isBlank: verdict === "blank", feedback, note, identity: answer };
}

/**
 * @param {Task} task
 * @param {unknown} figure
 * @param {unknown} given
 * @param {Refitter} refitter
 * @returns {Promise<Marked>}
 */
async function markTask(task, figure, given, refitter) {
  if (given === undefined) return { points: 0, isBlank: true, feedback: ["You did not try it."] };
  try {
    const { experiment, ignored } = attemptAt(task, figure, given);
    const { checks, problem } = await refitter.refit(experiment, [task.id, experiment.steps]);
    const left = ignored.length > 0 ? `The change to ${listed(ignored)} does not count.` : undefined;
    return {
      points: checks?.every(({ passed }) => passed) ? task.points : 0,
      feedback:
        checks?.map(({ path, message }) => `${nameOfValue(path)}${message.slice(path.length)}.`) ?? [],
      note: problem ?? left,
      identity: experiment.steps,
    };
  } catch (error) {
    return { points: 0, feedback: [], note: reasonOf(error) };
  }
}

/**
 * A lesson may be renamed between building and marking, so another name alone is no reason to refuse.
 * @param {HandIn} handIn
 * @param {Lesson} lesson
 * @returns {string[]}
 */
function doubtsAbout({ lesson: id, answers, experiments }, lesson) {
  const done = [...Object.keys(answers).filter((key) => !isBlank(answers[key])), ...Object.keys(experiments)];
  const strangers = done.filter((key) => !lesson.items.some((item) => item.id === key));
  const elsewhere = `It was made in the lesson ${show(id)}, and the key is ${show(lesson.id)}.`;
  if (id !== lesson.id && strangers.length === done.length) throw notMarkable(elsewhere);
  return [
    ...(id === lesson.id ? [] : [elsewhere]),
    ...(strangers.length > 0 ? [`The key has no item called ${listed(strangers.map(show))}.`] : []),
  ];
}

/**
 * @param {string} file
 * @returns {Promise<Course>}
 */
async function compileKey(file) {
  const { course, findings } = await compileCourse([file], { kinds: builtChartKinds(), runs: false });
  const mistakes = findings.filter(isMistake);
  for (const mistake of mistakes) note(describeFinding(mistake));
  if (mistakes.length > 0) {
    throw new KernelscopeError(
      "invalid-lesson",
      `It has ${counted(mistakes.length, "mistake")}, so nothing was marked.`,
    );
  }
  if (course.lessons[0].items.length > 0) return course;
  throw new KernelscopeError(
    "invalid-lesson",
    "It has no question or task, so there is nothing to mark. Add one.",
  );
}

/**
 * @param {string} file
 * @returns {Promise<Key>}
 */
export async function lessonKey(file) {
  const { lessons, tables } = await compileKey(file);
  const [lesson] = lessons;
  return {
    inputs: [file],
    items: lesson.items.map(({ id, name, prompt, points, kind }) => ({
      id,
      title: `${name}. ${prompt}`.trim(),
      points,
      isText: kind === "text",
    })),
    async mark({ handIn, experiment }, refitter) {
      const notes = handIn
        ? doubtsAbout(handIn, lesson)
        : ["It is one experiment, which was tried on each task."];
      /** @type {Marked[]} */
      const marks = [];
      for (const item of lesson.items) {
        const marked =
          item.kind === "task"
            ? await markTask(
                item,
                experimentOf(lesson.figures[item.figure], tables),
                experiment ?? handIn.experiments[item.id],
                refitter,
              )
            : markQuestion(item, handIn?.answers[item.id]);
        if (marked.note) notes.push(`${item.name}: ${marked.note}`);
        marks.push(marked);
      }
      const isEmpty = marks.every(({ identity }) => identity === undefined);
      return { marks, notes, identity: isEmpty ? undefined : marks.map(({ identity }) => identity) };
    },
  };
}
