// The one line in which the page says what happened, or why it did not.
import { KernelscopeError } from "../../js/inspect/index.js";

/** Fires "notice", whose `detail` is `{ text, isProblem }`, or null when the last one no longer holds. */
export const notices = new EventTarget();

let isNews = false;

/**
 * About the last thing that was done.
 * @param {string} text
 * @param {boolean} [isProblem] A problem stays until it is dismissed or withdrawn.
 */
export function say(text, isProblem = false) {
  isNews = false;
  notices.dispatchEvent(new CustomEvent("notice", { detail: { text, isProblem } }));
}

/**
 * About what became of a person's work, which nothing that they do next makes untrue. It is never withdrawn.
 * @param {string} text
 */
export function announce(text) {
  say(text, true);
  isNews = true;
}

/** The next thing done ends a notice: a change, another try, or a move to another page. */
export function withdraw() {
  if (!isNews) notices.dispatchEvent(new CustomEvent("notice"));
}

/**
 * Does something that a user asked for, and says why if the library refuses.
 * @param {() => unknown} action
 * @param {string} [lead] Goes before the reason.
 */
export async function attempt(action, lead = "") {
  withdraw();
  try {
    await action();
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    say(lead + error.message, true);
  }
}
