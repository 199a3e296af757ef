// A reader's work on one lesson. What was done on another edition of it is set aside, and never written over.
import { isBlankAnswer, markAnswer, takesAnswer } from "../../../js/inspect/index.js";

/**
 * @import { Item, Lesson, Question, QuestionAnswer } from "../../../js/inspect/index.js"
 *
 * @typedef {object} Entry
 * @property {string} version Of the question or the figure that it was made on.
 * @property {string} title What that was called.
 * @property {QuestionAnswer} [answer]
 * @property {boolean} [isChecked] Whether the reader has asked for the verdict on this answer.
 * @property {Record<string, any>} [changes] The sections of a figure's experiment that were changed.
 * @property {boolean} [isMet] Whether they meet its task's goal.
 *
 * @typedef {{ name?: string, section?: string, isRead?: boolean }} Notes The reader's name, and how far they have come.
 */

const WORK = /^(answer|figure|earlier)\//;

/** Fires "change", whose `detail` is true unless a control on the page made it. */
export class LessonWork extends EventTarget {
  #shelf;

  /**
   * @param {Lesson} lesson
   * @param {import("./shelves.js").Shelf} shelf
   */
  constructor(lesson, shelf) {
    super();
    this.lesson = lesson;
    this.#shelf = shelf;
  }

  /** @param {string[]} names */
  #own(names) {
    const prefix = `${this.lesson.id}/`;
    return names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  }

  /** @param {string} name */
  #get(name) {
    return this.#shelf.get(`${this.lesson.id}/${name}`);
  }

  /**
   * @param {string} name
   * @param {Partial<Entry> & Notes | undefined} value
   */
  #set(name, value) {
    const before = this.#get(name);
    if (JSON.stringify(before) === JSON.stringify(value)) return;
    if (value && before && before.version !== value.version) {
      this.#shelf.set(`${this.lesson.id}/earlier/${name}/${before.version}`, before);
    }
    this.#shelf.set(`${this.lesson.id}/${name}`, value);
    this.changed(false);
  }

  /** @param {boolean} isElsewhere */
  changed(isElsewhere) {
    this.dispatchEvent(new CustomEvent("change", { detail: isElsewhere }));
  }

  get isSaved() {
    return !this.#own(this.#shelf.unsaved()).some((name) => WORK.test(name));
  }

  /** @returns {Notes} */
  get notes() {
    return this.#get("notes") ?? {};
  }

  /** @param {Notes} notes */
  note(notes) {
    this.#set("notes", { ...this.notes, ...notes });
  }

  /**
   * An answer outlasts an edit of its question, unless the question can no longer take it.
   * @param {Question} question
   * @returns {Partial<Entry>}
   */
  answerTo(question) {
    const entry = this.#get(`answer/${question.id}`) ?? {};
    return takesAnswer(question, entry.answer) ? entry : {};
  }

  /**
   * @param {Question} question
   * @param {QuestionAnswer} answer
   * @param {boolean} [isChecked]
   */
  setAnswer({ id, version, prompt }, answer, isChecked = false) {
    this.#set(`answer/${id}`, { version, title: prompt, answer, ...(isChecked && { isChecked }) });
  }

  /**
   * @param {number} position
   * @returns {Partial<Entry> & { isCurrent: boolean }} Whether it was made on the figure as that now stands.
   */
  figure(position) {
    const { id, version } = this.lesson.figureKeys[position];
    const entry = this.#get(`figure/${id}`);
    return { ...entry, isCurrent: entry?.version === version };
  }

  /**
   * @param {number} position
   * @param {Record<string, unknown>} changes
   * @param {boolean} [isMet]
   */
  setFigure(position, changes, isMet = false) {
    const { id, version } = this.lesson.figureKeys[position];
    const title = this.taskOn(position)?.prompt || `Figure ${position + 1}`;
    this.#set(`figure/${id}`, { version, title, changes, ...(isMet && { isMet }) });
  }

  /** @param {number} position Of a figure. */
  taskOn(position) {
    return this.lesson.items.flatMap((item) =>
      item.kind === "task" && item.figure === position ? item : [],
    )[0];
  }

  /** @returns {Entry[]} What the lesson no longer has a place for. */
  get earlier() {
    const { items, figureKeys } = this.lesson;
    const placed = new Set([
      ...items.flatMap((item) =>
        item.kind !== "task" && this.answerTo(item).answer ? `answer/${item.id}` : [],
      ),
      ...figureKeys.flatMap(({ id }, i) => (this.figure(i).isCurrent ? `figure/${id}` : [])),
    ]);
    return this.#own(this.#shelf.names())
      .filter((name) => WORK.test(name) && !placed.has(name))
      .sort()
      .map((name) => this.#get(name))
      .filter(
        (entry) => entry && (!isBlankAnswer(entry.answer) || Object.keys(entry.changes ?? {}).length > 0),
      );
  }

  /**
   * @param {Item} item
   * @returns {{ isTried: boolean, isDone: boolean, points: number }} What the page cannot mark is done once it is
   *   answered.
   */
  standingOn(item) {
    if (item.kind === "task") {
      const { isCurrent, changes, isMet = false } = this.figure(item.figure);
      const isDone = isCurrent && isMet;
      return { isTried: isCurrent && Boolean(changes?.steps), isDone, points: isDone ? item.points : 0 };
    }
    const { answer, isChecked = false } = this.answerTo(item);
    const { verdict, points } = markAnswer(item, answer);
    if (verdict === "unmarked") return { isTried: true, isDone: true, points: 0 };
    const isTried = isChecked && (verdict === "right" || verdict === "wrong");
    return { isTried, isDone: isTried && verdict === "right", points: isTried ? points : 0 };
  }

  get progress() {
    const { items } = this.lesson;
    const standings = items.map((item) => this.standingOn(item));
    return {
      left: items.filter((_, i) => !standings[i].isDone),
      points: standings.reduce((sum, { points }) => sum + points, 0),
      possible: items.reduce((sum, { points }) => sum + points, 0),
      isComplete: items.length > 0 ? standings.every(({ isTried }) => isTried) : Boolean(this.notes.isRead),
    };
  }

  /** Forgets everything, at the reader's asking. */
  clear() {
    for (const name of this.#own(this.#shelf.names()))
      this.#shelf.set(`${this.lesson.id}/${name}`, undefined);
    this.changed(true);
  }
}
