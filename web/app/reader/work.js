// The reader's work on each lesson, in step with the other tabs and with the host, if there is one.
import { LessonWork } from "../../state/keeping/lesson-work.js";
import { browserShelf, hostShelf, PREFIX } from "../../state/keeping/shelves.js";
import { course } from "./course.js";

/** @type {import("../../state/keeping/shelves.js").Host | undefined} */
export const host = Reflect.get(globalThis, "kernelscopeHost");
const shelf = host ? hostShelf(host) : browserShelf(() => localStorage);

export const works = course.lessons.map((lesson) => new LessonWork(lesson, shelf));

function report() {
  const all = works.map(({ progress }) => progress);
  host?.report({
    points: course.isAssignment ? null : all.reduce((sum, { points }) => sum + points, 0),
    possible: all.reduce((sum, { possible }) => sum + possible, 0),
    isComplete: all.every(({ isComplete }) => isComplete),
  });
}

if (host) {
  for (const work of works) work.addEventListener("change", report);
  report();
} else {
  addEventListener("storage", ({ key }) => {
    for (const work of works) if (key?.startsWith(`${PREFIX}${work.lesson.id}/`)) work.changed(true);
  });
  // A page that Back brings out of the browser's cache has heard of no change meanwhile.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) for (const work of works) work.changed(true);
  });
}
