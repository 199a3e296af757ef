// Where the reader was in each entry of the tab's history. The browser cannot restore that by itself: when it tries,
// the page that it would scroll has not been drawn yet.
import { tab } from "../state/storage.js";

/** Browsers keep about this many entries for a tab. */
const MOST_KEPT = 100;

/**
 * @typedef {object} Scroller A page's element, if it knows better than a count of pixels where its reader is.
 * @property {unknown} place
 * @property {(place?: any) => void} goTo Without a place, it goes to what the address names.
 */

/** @returns {[string, unknown][]} */
function stored() {
  try {
    return JSON.parse(tab.get("places") ?? "[]");
  } catch {
    return [];
  }
}

/** @returns {string} A name for the history's present entry, which stays with it. */
function entryName() {
  if (!history.state?.entry) history.replaceState({ ...history.state, entry: String(Math.random()) }, "");
  return history.state.entry;
}

export class Places {
  #places = new Map(stored());
  /** @type {string | undefined} The entry whose page is on show and in place. */
  #entry;
  #shown;

  /** @param {() => Partial<Scroller> | null | undefined} shown The element of the page on show. */
  constructor(shown) {
    this.#shown = shown;
    history.scrollRestoration = "manual";
    addEventListener("hashchange", () => {
      this.#note();
      this.#entry = undefined;
    });
    // A tab that is hidden may be discarded with no further event.
    document.addEventListener("visibilitychange", () => this.#store());
    addEventListener("pagehide", () => this.#store());
  }

  #note() {
    if (this.#entry) this.#places.set(this.#entry, this.#shown()?.place ?? scrollY);
  }

  #store() {
    this.#note();
    // Where storage is refused, a reload goes to what the address names.
    tab.set("places", JSON.stringify([...this.#places].slice(-MOST_KEPT)));
  }

  /**
   * Call once the address's page has been asked to draw.
   * @param {boolean} isSamePage Whether only the address has changed.
   */
  async arrive(isSamePage) {
    // Elements within elements render in turn, and a page has its height only when all have.
    await new Promise(requestAnimationFrame);
    this.#entry = entryName();
    const [page, place] = [this.#shown(), this.#places.get(this.#entry)];
    if (page?.goTo) page.goTo(place);
    else if (place !== undefined || !isSamePage) scrollTo({ top: Number(place ?? 0) });
  }
}
