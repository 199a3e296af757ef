// A figure on the whole screen. It is laid out for a small screen and then magnified, so that everything grows alike:
// the type, the sliders, and what the canvases draw.

/** The smallest screen that is laid out for. On one 1080 pixels high, 14-pixel type then has 34. */
const SMALLEST = { width: 800, height: 450 };
/** A tall figure gives up this share of its magnification, at most, to fit. Past that it scrolls. */
const MOST_YIELDED = 0.4;
const LOWEST_PLOT = 270;
const STEP = { scale: 0.05, plot: 10 };

export class FullScreen {
  #figure;
  /** @type {AbortController | undefined} */
  #showing;

  /** @param {import("lit").LitElement} figure It renders a `.stage` inside a `.screen`. */
  constructor(figure) {
    this.#figure = figure;
  }

  get isOn() {
    return this.#showing !== undefined;
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#figure.renderRoot.querySelector(selector));
  }

  async enter() {
    const [figure, screen] = [this.#figure, this.#part(".screen")];
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    // The text around it stays where it is.
    figure.style.minHeight = `${figure.getBoundingClientRect().height}px`;
    figure.requestUpdate();
    const endIfLeft = () => screen.matches(":fullscreen, :popover-open") || this.#end();
    try {
      await screen.requestFullscreen();
      screen.addEventListener("fullscreenchange", endIfLeft, { signal });
    } catch {
      // An iPhone has no full screen, and a frame may be denied it. The figure then fills its window.
      screen.popover = "auto";
      screen.showPopover();
      screen.addEventListener("toggle", endIfLeft, { signal });
    }
    addEventListener("resize", () => this.fit(), { signal });
    this.fit();
    screen.focus();
  }

  exit() {
    if (this.#part(".screen")?.matches(":fullscreen")) document.exitFullscreen();
    else this.#end();
  }

  #end() {
    this.#showing?.abort();
    this.#showing = undefined;
    this.#figure.style.minHeight = "";
    this.#part(".screen")?.removeAttribute("popover");
    this.#figure.requestUpdate();
  }

  /** Magnifies as much as leaves the whole figure in sight, and gives the height that is left to the plots. */
  fit() {
    const [screen, stage] = [this.#part(".screen"), this.#part(".stage")];
    /** @type {(scale: number, plot: number) => boolean} */
    const fitsWith = (scale, plot) => {
      screen.style.cssText = `--scale: ${scale}; --plot: ${plot}px`;
      return stage.offsetHeight * scale <= screen.clientHeight;
    };
    let scale = Math.max(1, Math.min(innerWidth / SMALLEST.width, innerHeight / SMALLEST.height));
    const least = Math.max(1, scale * (1 - MOST_YIELDED));
    while (!fitsWith(scale, LOWEST_PLOT) && scale - STEP.scale >= least) scale -= STEP.scale;
    let plot = LOWEST_PLOT;
    const tallest = Math.min(innerHeight, innerWidth) / scale;
    while (plot < tallest && fitsWith(scale, plot + STEP.plot)) plot += STEP.plot;
    fitsWith(scale, plot);
  }
}
