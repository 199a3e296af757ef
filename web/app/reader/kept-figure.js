// Keeps a figure as its reader left it.
import { attemptAt, KernelscopeError } from "../../../js/inspect/index.js";

/**
 * @param {import("../../figure/lazy-controller.js").LazyController} controller
 * @param {import("../../state/keeping/lesson-work.js").LessonWork} work
 * @param {number} position The figure's, in the lesson.
 */
export function keepFigure(controller, work, position) {
  const task = work.taskOn(position);
  let isRestoring = false;

  /** @param {Record<string, any>} changes */
  function restore(changes) {
    if (JSON.stringify(changes) === JSON.stringify(controller.changes)) return;
    isRestoring = true;
    try {
      controller.restore(changes);
    } finally {
      isRestoring = false;
    }
  }

  /** @param {() => void} action What a figure cannot take stays stored, and the figure as it is. */
  function ifValid(action) {
    try {
      action();
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
    }
  }

  function follow() {
    const { isCurrent, changes } = work.figure(position);
    if (isCurrent || !changes) ifValid(() => restore(changes ?? {}));
  }

  controller.addEventListener("change", () => {
    if (isRestoring) return;
    const [{ changes }, before] = [controller, work.figure(position)];
    const isSameModel =
      before.isCurrent && JSON.stringify(before.changes?.steps) === JSON.stringify(changes.steps);
    work.setFigure(position, changes, isSameModel && before.isMet);
  });
  work.addEventListener("change", (event) => /** @type {CustomEvent} */ (event).detail && follow());
  follow();

  // An edited task takes over as much of the earlier attempt as it allows.
  const { isCurrent, changes } = work.figure(position);
  if (task && !isCurrent && changes?.steps) {
    ifValid(() => controller.restore({ steps: attemptAt(task, controller.first, changes).experiment.steps }));
  }
}
