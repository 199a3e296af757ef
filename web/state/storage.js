// localStorage, which throws when it is blocked or full.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`kernelscope.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {boolean} Whether it was kept.
 */
export function remember(name, text) {
  try {
    localStorage.setItem(`kernelscope.${name}`, text);
    return true;
  } catch {
    return false;
  }
}
