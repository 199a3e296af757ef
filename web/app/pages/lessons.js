import { html } from "lit";
import { course } from "../reader/course.js";

/** @type {typeof import("../reader/lesson.js")} It runs only once a lesson is asked for, so the lab need not wait. */
let reader;
/** @type {import("../reader/lesson.js").LessonView[]} Kept, so that the figures are as they were after a visit to the lab. */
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
  async enter() {
    [reader] = await Promise.all([import("../reader/lesson.js"), import("../reader/overview.js")]);
  },
  render(path) {
    const position = positionOf(path);
    const [name, anchor = "", scene] = partsOf(path);
    const unknown = name === course.lessons[position]?.id ? "" : name;
    if (position < 0) return html`<ks-overview .unknown=${unknown}></ks-overview>`;
    opened[position] ??= new reader.LessonView(position);
    return Object.assign(opened[position], {
      unknown,
      anchor: unknown ? "" : anchor,
      scene: Number(scene) - 1,
    });
  },
};
