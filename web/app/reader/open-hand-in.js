// Opens a hand-in in its lesson, after asking if that would replace any work.
import { readHandIn } from "../../../js/inspect/index.js";
import { listed } from "../../shared/format.js";
import { planFromHandIn } from "../../state/keeping/from-hand-in.js";
import { attempt, say } from "../../state/notices.js";
import { askFirst } from "../../ui/dialog.js";
import { bytesOf } from "../import/bytes.js";
import { course } from "./course.js";

/**
 * Advice on writing JSON is no help to someone who has chosen the wrong file.
 * @param {ArrayBuffer} bytes
 */
function jsonIn(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/**
 * @param {import("../../state/keeping/lesson-work.js").LessonWork} work
 * @param {File} file
 */
export const openHandIn = (work, file) =>
  attempt(async () => {
    const handIn = readHandIn(jsonIn(await bytesOf(file)));
    const { replaced, leftOut, apply } = planFromHandIn(work, handIn, course.tables);
    const open = () => {
      apply();
      const rest = leftOut.length > 0 ? `, except for ${listed(leftOut)}, which this lesson cannot take` : "";
      say(`“${file.name}” was opened${rest}.`, leftOut.length > 0);
    };
    if (replaced.length === 0) return open();
    const text = `The file differs from what is here in ${listed(replaced)}. This cannot be undone. To keep both, press Hand in first.`;
    askFirst("Replace your work with the hand-in’s?", { text, no: "Keep mine", yes: "Replace it" }, open);
  }, `“${file.name}” was not opened. `);
