// Runs before the page in a SCORM 1.2 package, and makes the course site the host of the reader's work.
import { packState, unpackState } from "../state/keeping/suspend-data.js";

/**
 * @typedef {Record<"LMSInitialize" | "LMSCommit" | "LMSFinish" | "LMSGetValue", (argument: string) => unknown>
 *   & { LMSSetValue(name: string, value: string): unknown }} Api
 */

/** A commit may be a request to the server, so a drag or a sentence makes only one in this time. */
const COMMIT_MS = 2000;
/** The standard's limit for `lesson_location`. */
const LONGEST_PLACE = 255;

/**
 * The site leaves its API in a frame around the page, or around the window that opened it.
 * @param {Window | null} frame
 * @returns {Api | undefined}
 */
function findApi(frame) {
  if (!frame) return undefined;
  try {
    const api = Reflect.get(frame, "API");
    if (api?.LMSInitialize) return api;
  } catch {
    // A frame of another origin hides its names, and one further out may not.
  }
  return frame.parent === frame ? undefined : findApi(frame.parent);
}

/** @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/**
 * @param {Api} api
 * @returns {import("../state/keeping/shelves.js").Host}
 */
function connect(api) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let isCommitted = true;

  function commit() {
    clearTimeout(timer);
    timer = undefined;
    api.LMSSetValue("cmi.core.session_time", timespan(performance.now()));
    isCommitted = String(api.LMSCommit("")) === "true";
  }
  /** @param {string} name */
  const get = (name) => String(api.LMSGetValue(`cmi.${name}`) ?? "");
  /** @param {string} name @param {string} value */
  function set(name, value) {
    timer ??= setTimeout(commit, COMMIT_MS);
    return String(api.LMSSetValue(`cmi.${name}`, value)) === "true";
  }

  api.LMSInitialize("");
  // Without this, some sites start a new, empty attempt at the next visit.
  set("core.exit", "suspend");
  const place = get("core.lesson_location");
  if (!location.hash && place.startsWith("#lessons")) history.replaceState(null, "", place);
  addEventListener("hashchange", () => {
    const { hash } = location;
    if (hash.startsWith("#lessons") && hash.length <= LONGEST_PLACE) set("core.lesson_location", hash);
  });
  // A phone may end a hidden page without another event.
  document.addEventListener("visibilitychange", () => document.hidden && timer && commit());
  addEventListener("pagehide", () => {
    commit();
    api.LMSFinish("");
  });

  return {
    restore: () => unpackState(get("suspend_data")),
    keep(state) {
      const { text, isWhole } = packState(state, get("suspend_data"));
      return set("suspend_data", text) && isWhole && isCommitted;
    },
    report({ points, possible, isComplete }) {
      // Only opening a lesson must not put a 0 in the gradebook.
      if (points !== null && possible > 0 && (points > 0 || isComplete || get("core.score.raw"))) {
        set("core.score.min", "0");
        set("core.score.max", "100");
        set("core.score.raw", String(Math.round((1e4 * points) / possible) / 100));
      }
      // "passed" and "failed" are the site's own verdicts, and what is complete stays so.
      if (["completed", "passed", "failed"].includes(get("core.lesson_status"))) return;
      set("core.lesson_status", isComplete ? "completed" : "incomplete");
    },
  };
}

// Outside a course site the page is an ordinary one, and keeps the work in the browser.
const api = findApi(window) ?? findApi(window.top?.opener);
if (api) Reflect.set(globalThis, "kernelscopeHost", connect(api));
