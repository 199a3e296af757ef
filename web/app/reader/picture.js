// <ks-lesson-picture>: a lesson's picture in the overview. A figure's is the plot of one chart, without its axes.
import { css, html, LitElement, nothing } from "lit";
import { experimentOf, KernelscopeError, normalizeFigure } from "../../../js/inspect/index.js";
import { chart, chartClasses, chartKinds } from "../../catalog/charts.js";
import { entriesOf } from "../../figure/layout.js";
import { LazyController } from "../../figure/lazy-controller.js";
import { define } from "../../ui/base.js";
import { course } from "./course.js";

/** @import { Lesson } from "../../../js/inspect/index.js" */

/** These say most with no axes, the best first. */
const PICTORIAL = ["boundary", "curve", "scatter"];

const styles = css`
  :host {
    display: block;
    position: relative;
    overflow: hidden;
    aspect-ratio: 4 / 3;
    border-radius: 8px;
    background: var(--ks-panel);
  }

  canvas,
  img {
    display: block;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }

  /* A chart needs room to be drawn in, but is not seen itself. */
  div {
    position: absolute;
    top: 0;
    display: grid;
    width: 460px;
    height: 400px;
    opacity: 0;
    --ks-plot-height: 300px;
  }
`;

/**
 * The chart to draw: one of the figure that the author chose, or else the lesson's first that is a good picture.
 * @param {Lesson} lesson
 */
function chartFor({ figures, picture }) {
  const charts = (typeof picture === "number" ? [figures[picture]] : figures).flatMap((figure) => {
    try {
      const controller = new LazyController(normalizeFigure(experimentOf(figure, course.tables), chartKinds));
      const variant = controller.variants.length > 0 ? (controller.switchedTo ?? 0) : undefined;
      return entriesOf(controller)
        .filter(({ kind }) => chartClasses.get(kind)?.prototype.isPlot)
        .map((entry) => ({ controller, entry: { variant, ...entry, editable: false, tool: undefined } }));
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      return [];
    }
  });
  return PICTORIAL.flatMap((kind) => charts.filter(({ entry }) => entry.kind === kind))[0] ?? charts[0];
}

class LessonPicture extends LitElement {
  static properties = { lesson: { attribute: false } };
  static styles = styles;

  constructor() {
    super();
    /** @type {Lesson} */
    this.lesson = course.lessons[0];
  }

  /** @param {Event} event */
  #copy(event) {
    const { canvas, pixels } = /** @type {import("../../drawing/canvas-chart.js").CanvasChart} */ (
      event.composedPath()[0]
    );
    const copy = /** @type {HTMLCanvasElement} */ (this.renderRoot.querySelector("canvas"));
    const ratio = canvas.width / canvas.clientWidth;
    const { area } = pixels;
    const [left, top, width, height] = [area.left, area.top, area.width, area.height].map(
      (css) => css * ratio,
    );
    Object.assign(copy, { width, height });
    copy.getContext("2d")?.drawImage(canvas, left, top, width, height, 0, 0, width, height);
  }

  render() {
    const { picture, html: text } = this.lesson;
    const drawn = typeof picture === "string" ? undefined : chartFor(this.lesson);
    drawn?.controller.start();
    if (drawn)
      return html`<canvas></canvas><div inert @paint=${this.#copy}>${chart(drawn.controller, drawn.entry)}</div>`;
    const image = typeof picture === "string" ? picture : /<img src="([^"]+)"/.exec(text)?.[1];
    return image ? html`<img alt="" src=${image} />` : nothing;
  }
}

define("ks-lesson-picture", LessonPicture);
