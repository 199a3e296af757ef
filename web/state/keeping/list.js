// What a person can do in the list of experiments.
import { newKey } from "./packing.js";
import { titleOf } from "./working-copy.js";

/**
 * @import { Session } from "./session.js"
 * @typedef {{ key: string, title: string, picture: string, changed: number, isSaved: boolean }} Entry
 */

/**
 * The stored experiments and this tab's unsaved ones, the latest first.
 * @param {Session} session
 * @returns {Promise<Entry[]>}
 */
export async function listExperiments(session) {
  await session.save();
  const { unsaved } = session;
  const stored = await session.browser.database.list().catch(() => []);
  return [...unsaved, ...stored.filter(({ key }) => !unsaved.some((copy) => copy.key === key))]
    .map((one) => ({
      key: one.key,
      title: titleOf(one),
      picture: one.picture,
      changed: one.changed,
      isSaved: !("isSaved" in one),
    }))
    .sort((a, b) => b.changed - a.changed);
}

/**
 * @param {Session} session
 * @param {string} key
 * @param {string} typed With none, it goes by its data and its model again.
 */
export async function renameExperiment(session, key, typed) {
  const name = typed.trim();
  const copy = session.copyOf(key);
  if (copy) copy.name = name;
  await session.save();
  if (copy?.revision !== 0)
    await session.browser.database.update(key, (present) => present && { ...present, name });
}

/**
 * @param {Session} session
 * @param {string} key
 */
export async function duplicateExperiment(session, key) {
  await session.save();
  const { database } = session.browser;
  const record = await database.get(key);
  if (!record) return;
  const copy = { ...record, key: newKey(), name: `${titleOf(record)} (copy)`, changed: Date.now() };
  const texts = await database.tables(record.tables);
  await database.update(
    copy.key,
    () => copy,
    (table) => texts.get(table),
  );
}

/**
 * @param {Session} session
 * @param {string} key
 * @returns {Promise<() => Promise<void>>} What undoes it.
 */
export async function deleteExperiment(session, key) {
  await session.save();
  const copy = session.copyOf(key);
  const putBack = copy?.revision === 0 ? undefined : await session.browser.database.delete(key);
  const wasInHand = copy === session.current;
  const before = copy && { key, revision: copy.revision, isSaved: copy.isSaved };
  if (wasInHand) session.startOver();
  if (copy) {
    // Should the history lead back to it, it is stored afresh.
    copy.detach();
    session.abandon(copy);
  }
  await session.save();
  return async () => {
    await putBack?.();
    if (!copy || copy.revision > 0) return;
    Object.assign(copy, before);
    if (wasInHand) session.show(copy);
    await session.save(copy);
  };
}
