import { html } from "lit";
import { counted } from "../../../js/inspect/index.js";

/**
 * How many of a lesson's questions and tasks are done.
 * @param {import("../../state/keeping/lesson-work.js").LessonWork} work
 * @param {{ isAssignment?: boolean }} course
 */
export function progressLine({ lesson: { items }, progress: { left } }, { isAssignment }) {
  const tasks = items.filter(({ kind }) => kind === "task").length;
  const done = items.length - left.length;
  const all =
    tasks > 0 && tasks < items.length
      ? `${items.length} questions and tasks`
      : counted(items.length, tasks > 0 ? "task" : "question");
  return html`<p class="row progress">
    <progress aria-hidden="true" max=${items.length} value=${done}></progress>
    ${done} of ${all} ${isAssignment ? "answered" : "done"}
  </p>`;
}
