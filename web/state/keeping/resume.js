// Which experiment a tab starts with: its own after a reload, else the first release's autosave, else the latest one.
import { KernelscopeError, parseJson } from "../../../js/inspect/index.js";
import { pack, unpack } from "./packing.js";

/** @import { Session } from "./session.js" */

const BOOKMARK_FORMAT = 1;

/**
 * Notes what this tab has in hand. Unlike the database this takes no time, so it can be done as the page goes.
 * @param {Session} session
 */
export function bookmark({ current, writer, browser }) {
  const { key, revision, name, isAuthor, isSaved } = current;
  const origin = { key, revision, name, isAuthor, isSaved };
  const { packed } = pack(current.experiment);
  const text = JSON.stringify({ format: BOOKMARK_FORMAT, writer, origin, ...packed });
  // An older bookmark would lead a reload to another experiment.
  if (!browser.tab.set("bookmark", text)) browser.tab.set("bookmark", null);
  if (revision > 0) browser.local.set("latest", key);
}

/**
 * @param {Session} session
 * @param {string} text A bookmark.
 */
async function resumeTab(session, text) {
  const { database, say } = session.browser;
  const { format, writer, origin, ...packed } = /** @type {any} */ (parseJson(text));
  if (format !== BOOKMARK_FORMAT) return;
  const isPristine = origin.revision === 0 && origin.isSaved;
  const record = isPristine ? undefined : await database.get(origin.key).catch(() => undefined);
  if (record && record.revision !== origin.revision) {
    // The page's last write may have ended after its bookmark.
    const isOwn = record.writer === writer;
    if (origin.isSaved && (isOwn || !origin.isAuthor)) return void (await session.openStored(origin.key));
    Object.assign(origin, isOwn ? { revision: record.revision } : { isSaved: false });
  }
  try {
    session.open(await unpack(packed, database), { ...origin, name: record?.name ?? origin.name });
  } catch (error) {
    if (!(error instanceof KernelscopeError && record)) throw error;
    await session.openStored(origin.key);
    say(`Your last changes could not be restored. ${error.message}`);
  }
}

/**
 * The autosave is removed only once it is in the database.
 * @param {Session} session
 * @param {string} text
 */
async function migrateAutosave(session, text) {
  const { local } = session.browser;
  try {
    session.open(parseJson(text));
  } catch (error) {
    if (local.set("autosave.unreadable", text)) local.set("autosave", null);
    throw error;
  }
  const copy = session.current;
  await session.save();
  if (copy.isSaved) local.set("autosave", null);
}

/**
 * @param {Session} session
 * @param {{ wantsLatest: boolean }} options False if the caller is about to open an experiment of its own.
 */
export async function resume(session, { wantsLatest }) {
  const { local, tab, say } = session.browser;
  const [autosave, own, latest] = [local.get("autosave"), tab.get("bookmark"), local.get("latest")];
  /** @param {() => Promise<unknown>} step */
  const attempt = (step) =>
    step().catch((error) => {
      if (!(error instanceof KernelscopeError)) throw error;
      say(`Your last session could not be restored. ${error.message}`);
    });
  if (own) await attempt(() => resumeTab(session, own));
  else if (autosave) await attempt(() => migrateAutosave(session, autosave));
  else if (latest && wantsLatest) await attempt(() => session.openStored(latest));
  session.history.clear();
  bookmark(session);
  session.addEventListener("change", () => bookmark(session));
}
