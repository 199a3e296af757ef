// The one line in which the page says what happened, or why it did not.
import { KernelscopeError } from "../../js/inspect/index.js";

/** Fires "notice", whose `detail` is `{ text, isProblem }`. */
export const notices = new EventTarget();

/**
 * @param {string} text
 * @param {boolean} [isProblem] A problem stays until it is dismissed.
 */
export function say(text, isProblem = false) {
  notices.dispatchEvent(new CustomEvent("notice", { detail: { text, isProblem } }));
}

/**
 * Does something that a user asked for, and says why if the library refuses.
 * @param {() => unknown} action
 * @param {string} [lead] Goes before the reason.
 */
export async function attempt(action, lead = "") {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    say(lead + error.message, true);
  }
}
