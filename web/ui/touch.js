// A finger that lands on a slider or a chart may be there to scroll the page. It changes nothing until it has shown
// that it is not: by moving sideways, or by lifting where it landed.

/** A finger wanders this many pixels in a tap. */
const SLOP = 8;

/** Follows one element's pointer events. */
export class Press {
  /** @type {{ id: number, x: number, y: number } | undefined} */
  #start;
  /** Whether the press in progress, or the last one, is meant for the element. */
  isMeant = false;

  /**
   * @param {PointerEvent} event A "pointerdown".
   * @param {boolean} [isOnHandle] Whether it landed on something that is there to be dragged.
   */
  begin({ pointerId, pointerType, screenX, screenY }, isOnHandle = false) {
    this.#start = { id: pointerId, x: screenX, y: screenY };
    this.isMeant = pointerType === "mouse" || isOnHandle;
  }

  /**
   * @param {PointerEvent} event
   * @returns {boolean} Whether the element should act on it.
   */
  follow({ type, pointerId, screenX, screenY }) {
    const start = this.#start;
    if (start?.id !== pointerId) return false;
    if (!this.isMeant) {
      const [across, down] = [Math.abs(screenX - start.x), Math.abs(screenY - start.y)];
      if (Math.hypot(across, down) <= SLOP) this.isMeant = type === "pointerup";
      else if (across > down && type !== "pointercancel") this.isMeant = true;
      else this.#start = undefined;
    }
    if (type === "pointerup" || type === "pointercancel") this.#start = undefined;
    return this.isMeant && type !== "pointercancel";
  }
}
