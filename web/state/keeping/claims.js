/**
 * The stored experiments that this tab has claimed, and that no other tab may change. The browser ends a claim when
 * its tab goes. Without Web Locks, as over plain http, every claim succeeds and revisions alone keep tabs apart.
 */
export class Claims {
  /** @type {Map<string, () => void>} What ends each. */
  #held = new Map();
  #locks;

  /** @param {LockManager | undefined} locks */
  constructor(locks) {
    this.#locks = locks;
  }

  /**
   * @param {string} key
   * @returns {Promise<boolean>} False if another tab has it.
   */
  async take(key) {
    const locks = this.#locks;
    if (!locks || this.#held.has(key)) return true;
    return new Promise((answer) => {
      /** @param {Lock | null} lock */
      const hold = (lock) => {
        answer(lock !== null);
        return lock && new Promise((end) => this.#held.set(key, () => end(undefined)));
      };
      locks.request(`kernelscope ${key}`, { ifAvailable: true }, hold).catch(() => answer(true));
    });
  }

  /** @param {string} key */
  keepOnly(key) {
    for (const [other, end] of this.#held) if (other !== key && this.#held.delete(other)) end();
  }
}
