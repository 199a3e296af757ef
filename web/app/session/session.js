// The page's one session, tied to the browser's storage and events.

import { sentenceFor } from "../../state/advice/index.js";
import { FirstModelSearch } from "../../state/first-model.js";
import { Database } from "../../state/keeping/database.js";
import { bookmark, resume } from "../../state/keeping/resume.js";
import { Session } from "../../state/keeping/session.js";
import { announce, attempt, withdraw } from "../../state/notices.js";
import { local, tab } from "../../state/storage.js";

export const session = new Session({
  database: new Database(),
  locks: navigator.locks,
  local,
  tab,
  say: announce,
});
export const { controller } = session;
export const firstModelSearch = new FirstModelSearch(session);
controller.sentenceFor = sentenceFor;

/** @type {Promise<void> | undefined} */
let started;

function keep() {
  bookmark(session);
  session.save();
}

function listen() {
  const { history } = session;
  addEventListener("pointerdown", () => history.press(), { capture: true });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => history.release());
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  addEventListener("beforeunload", (event) => {
    if (session.isAtRisk) event.preventDefault();
  });
}

/**
 * Nothing is read from storage until the lab is first wanted.
 * @param {Parameters<typeof resume>[1]} options
 */
export function startSession(options) {
  started ??= resume(session, options).then(listen);
  return started;
}

/**
 * Opens an experiment beside the others. A bad one gives a notice and changes nothing.
 * @param {() => unknown} read
 * @param {string} [lead] Names the source, before the reason.
 */
export async function openExperiment(read, lead) {
  await startSession({ wantsLatest: false });
  await attempt(async () => session.open(await read()), lead);
}

controller.addEventListener("change", (event) => {
  if (!(/** @type {CustomEvent} */ (event).detail.minor)) withdraw();
});
