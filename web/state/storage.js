// Short texts in Web Storage, which throws when it is blocked or full.

/** @typedef {ReturnType<typeof notesIn>} Notes */

/** @param {() => Storage} storage Even naming it can throw. */
export const notesIn = (storage) => ({
  /** @param {string} name */
  get(name) {
    try {
      return storage().getItem(`kernelscope.${name}`);
    } catch {
      return null;
    }
  },

  /**
   * @param {string} name
   * @param {string | null} text Null removes it.
   * @returns {boolean} Whether it was kept.
   */
  set(name, text) {
    try {
      if (text === null) storage().removeItem(`kernelscope.${name}`);
      else storage().setItem(`kernelscope.${name}`, text);
      return true;
    } catch {
      return false;
    }
  },
});

export const local = notesIn(() => localStorage);
export const tab = notesIn(() => sessionStorage);
