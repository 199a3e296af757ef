import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compileCourse } from "../../js/cli/lesson/compile.js";
import { LessonWork } from "../../web/state/keeping/lesson-work.js";
import { browserShelf } from "../../web/state/keeping/shelves.js";
import { ROOT } from "../cli/support.js";
import { clean, kinds } from "./support.js";

const FIXTURES = join(ROOT, "tests/fixtures/v1/hand-in");

/** Like Web Storage, whose keys are its own properties. It refuses to write while `isFull()`. */
const storageOf = (values, isFull = () => false) =>
  Object.assign(
    Object.create({
      getItem(key) {
        return this[key] ?? null;
      },
      setItem(key, text) {
        if (isFull()) throw new Error("Full");
        this[key] = text;
      },
    }),
    values,
  );

test("work that a browser stored in version 1 is all in its place", async () => {
  const { course } = await compileCourse([join(FIXTURES, "margins.md")], { kinds, runs: false });
  const storage = storageOf(JSON.parse(readFileSync(join(FIXTURES, "margins.storage.json"), "utf8")));
  const work = new LessonWork(
    course.lessons[0],
    browserShelf(() => storage),
  );
  assert.deepEqual(work.progress, { left: [], points: 7, possible: 7, isComplete: true });
  assert.deepEqual([work.earlier, work.notes.name, work.figure(0).changes.steps[0].C], [[], "Student Ä", 7]);
});

test("an answer that a full storage refused is written once there is room", async () => {
  const lesson = await clean(":::{question}\nWhy?\n:::");
  let isFull = true;
  const storage = storageOf({}, () => isFull);
  const open = () =>
    new LessonWork(
      lesson,
      browserShelf(() => storage),
    );
  const [work, [question]] = [open(), lesson.items];
  work.setAnswer(question, "So.");
  assert.deepEqual(
    [work.isSaved, work.answerTo(question).answer, open().answerTo(question)],
    [false, "So.", {}],
  );
  isFull = false;
  work.note({ isRead: true });
  assert.deepEqual([work.isSaved, open().answerTo(question).answer], [true, "So."]);
});
