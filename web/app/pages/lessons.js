import { html } from "lit";
import { course } from "../reader/course.js";
import { LessonView } from "../reader/lesson.js";
import "../reader/overview.js";

/** @type {LessonView[]} Kept, so that the figures are as they were after a visit to the lab. */
const opened = [];

/** @param {string} path */
function partsOf(path) {
  try {
    return decodeURIComponent(path).split("/");
  } catch {
    return path.split("/");
  }
}

/** @param {string} path */
const positionOf = (path) =>
  course.lessons.length === 1 ? 0 : course.lessons.findIndex(({ id }) => id === partsOf(path)[0]);

/** @type {import("../app.js").Page} */
export default {
  title: course.lessons.length === 1 ? "Lesson" : "Lessons",
  order: course.opensFirst ? 0 : 2,
  subject: (path) => course.lessons[positionOf(path)]?.title,
  render(path) {
    const position = positionOf(path);
    const [name, anchor = ""] = partsOf(path);
    const unknown = name === course.lessons[position]?.id ? "" : name;
    if (position < 0) return html`<ks-overview .unknown=${unknown}></ks-overview>`;
    opened[position] ??= new LessonView(position);
    return Object.assign(opened[position], { unknown, anchor: unknown ? "" : anchor });
  },
};
