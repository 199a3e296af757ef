// A lesson on paper. A browser that is asked to print waits for nothing, so the figures must be drawn before it is:
// Print and Ctrl+P draw them and then ask, and for the browser's own menu they are drawn while the reader reads.
import { isPainting } from "../../drawing/paint-queue.js";

/** @import { Figure } from "../../figure/figure.js" */

/** What is in sight has the workers to itself for this long. */
const HEAD_START_MS = 3000;
const POLL_MS = 100;
/** One answer can bring new charts, which ask only once they have been measured. */
const CALM_POLLS = 2;
/** The pixels across A4 or Letter, within the usual margins. */
const PAPER_WIDTH = 680;

const pause = (/** @type {number} */ ms) => new Promise((resume) => setTimeout(resume, ms));

export class Printing {
  isPreparing = false;
  #lesson;
  /** @type {HTMLDetailsElement[]} */
  #unfolded = [];

  /** @param {import("lit").LitElement & { figures: Promise<Figure[]> }} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
  }

  /** @param {AbortSignal} signal Aborted when the lesson leaves the page. */
  attach(signal) {
    addEventListener("beforeprint", () => this.#toPaper(), { signal });
    addEventListener("afterprint", () => this.#refold(), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    this.#drawAhead(signal);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    event.preventDefault();
    this.print();
  }

  /** @param {Figure[]} figures */
  async #untilDrawn(figures) {
    for (let calm = 0; calm < CALM_POLLS && this.#lesson.isConnected; ) {
      await pause(POLL_MS);
      calm = isPainting() || figures.some(({ controller }) => controller?.status.busy) ? 0 : calm + 1;
    }
  }

  /**
   * One at a time, so that a figure which the reader moves never waits behind many.
   * @param {AbortSignal} signal
   */
  async #drawAhead(signal) {
    const [figures] = await Promise.all([this.#lesson.figures, pause(HEAD_START_MS)]);
    for (const figure of figures) {
      if (figure.controller?.started) continue;
      await this.#untilDrawn(figures);
      if (signal.aborted) return;
      figure.start();
    }
  }

  /** Asked again while it waits, it prints what there is. */
  async print() {
    if (this.isPreparing) return this.#setPreparing(false);
    this.#setPreparing(true);
    const { dataset } = document.documentElement;
    const { theme } = dataset;
    dataset.theme = "light";
    this.#unfold();
    const figures = await this.#lesson.figures;
    for (const figure of figures) figure.start();
    await Promise.race([this.#untilDrawn(figures), this.#untilUrged()]);
    this.#setPreparing(false);
    const restore = () => {
      dataset.theme = theme;
      this.#refold();
    };
    if (!this.#lesson.isConnected) return restore();
    addEventListener("afterprint", restore, { once: true });
    print();
  }

  async #untilUrged() {
    while (this.isPreparing) await pause(POLL_MS);
  }

  /** @param {boolean} isPreparing */
  #setPreparing(isPreparing) {
    this.isPreparing = isPreparing;
    this.#lesson.requestUpdate();
  }

  /** Hints and solutions stay as the reader has them, so that a printed question can still be set. */
  #unfold() {
    const folds = /** @type {NodeListOf<HTMLDetailsElement>} */ (
      this.#lesson.renderRoot.querySelectorAll("details.aside:not([open], .hint, .solution)")
    );
    for (const fold of folds) fold.open = true;
    this.#unfolded.push(...folds);
  }

  #refold() {
    for (const fold of this.#unfolded.splice(0)) fold.open = false;
  }

  /** A canvas is not drawn again for the paper, so each figure keeps its layout and its colours, and is shrunk to fit. */
  #toPaper() {
    this.#unfold();
    const figures = /** @type {NodeListOf<Figure>} */ (this.#lesson.renderRoot.querySelectorAll("ks-figure"));
    for (const figure of figures) {
      const { controller, offsetWidth, style } = figure;
      figure.toggleAttribute("data-unfinished", controller?.status.busy || !controller?.started);
      style.setProperty("--screen-width", `${offsetWidth}px`);
      style.setProperty("--paper-zoom", String(Math.min(1, PAPER_WIDTH / offsetWidth)));
      style.setProperty("--screen-scheme", isDark() ? "dark" : "light");
      figure.start();
    }
  }
}

function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}
