// A reader's work as SCORM 1.2's `cmi.suspend_data`. Version 1 is `k1.` and then the JSON, in zlib's format, in base64.
import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";

/** @typedef {Record<string, any>} State */

const PREFIX = "k1.";
/** All that a course site is bound to keep. Some cut the rest off in silence. */
const MOST_CHARACTERS = 4096;
/** A title only has to remind a reader of a question that has since been removed. */
const TITLE_LENGTH = 40;

/** @param {State} state */
function packed(state) {
  const brief = Object.entries(state).map(([name, value]) => [
    name,
    value?.title ? { ...value, title: value.title.slice(0, TITLE_LENGTH) } : value,
  ]);
  const bytes = zlibSync(strToU8(JSON.stringify(Object.fromEntries(brief))));
  return PREFIX + btoa(strFromU8(bytes, true));
}

/**
 * @param {string} text
 * @returns {State | undefined} Nothing on a first visit, or if the site has damaged it.
 */
export function unpackState(text) {
  if (!text.startsWith(PREFIX)) return undefined;
  try {
    return JSON.parse(strFromU8(unzlibSync(strToU8(atob(text.slice(PREFIX.length)), true))));
  } catch {
    return undefined;
  }
}

/**
 * What earns points has room first, and then the short before the long.
 * @param {[string, any]} entry
 */
const rankOf = ([name, value]) =>
  JSON.stringify(value).length + (value.isMet || /^[^/]+\/(answer\/|notes$)/.test(name) ? 0 : 1e9);

/**
 * @param {State} state
 * @param {string} before What the site holds. A value that has outgrown the room stays as it is there.
 * @returns {{ text: string, isWhole: boolean }}
 */
export function packState(state, before) {
  const whole = packed(state);
  if (whole.length <= MOST_CHARACTERS) return { text: whole, isWhole: true };
  const earlier = unpackState(before) ?? {};
  /** @type {State} */
  let kept = {};
  for (const [name, value] of Object.entries(state).sort((a, b) => rankOf(a) - rankOf(b))) {
    const tries = [value, earlier[name]].map((one) => ({ ...kept, [name]: one }));
    kept = tries.find((tried) => packed(tried).length <= MOST_CHARACTERS) ?? kept;
  }
  return { text: packed(kept), isWhole: false };
}
