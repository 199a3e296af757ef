// The list's picture of an experiment is a small copy of the main chart, as it was last drawn.
import { controller, session } from "./session.js";

const SIZE = { width: 144, height: 108 };
const PAUSE_MS = 300;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;

/** @param {import("../../drawing/canvas-chart.js").CanvasChart} chart */
function pictureOf({ canvas, pixels: { area } }) {
  const small = Object.assign(document.createElement("canvas"), SIZE);
  const context = /** @type {CanvasRenderingContext2D} */ (small.getContext("2d"));
  const ratio = canvas.width / canvas.clientWidth;
  const [left, top, width, height] = [area.left, area.top, area.width, area.height].map((css) => css * ratio);
  context.imageSmoothingQuality = "high";
  context.drawImage(canvas, left, top, width, height, 0, 0, SIZE.width, SIZE.height);
  return small.toDataURL("image/webp");
}

/** @param {Event} event A chart's "paint". */
export function takePicture(event) {
  const chart = /** @type {import("../../drawing/canvas-chart.js").CanvasChart} */ (event.composedPath()[0]);
  const { current } = session;
  const isOther = chart.options.variant !== undefined || chart.options.params !== undefined;
  // Until its answer comes, a chart still shows the experiment before.
  if (!chart.Kind.first || isOther || chart.isWaiting || (current.revision === 0 && current.isSaved)) return;
  const { experiment } = controller;
  const take = () => {
    if (controller.experiment !== experiment || !chart.canvas?.clientWidth) return;
    current.picture = pictureOf(chart);
    session.save(current);
  };
  clearTimeout(pause);
  pause = setTimeout(take, current.picture ? PAUSE_MS : 0);
}
