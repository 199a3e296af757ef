// What charts draw by hand on their canvas. Places are in pixels.

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number, number, number]} ends
 * @param {string} colour
 * @param {number[]} [dash]
 */
export function drawRule(context, [x0, y0, x1, y1], colour, dash = []) {
  context.save();
  context.strokeStyle = colour;
  context.lineWidth = 1;
  context.setLineDash(dash);
  context.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
  context.restore();
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function circle(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/**
 * Writes in the context's own font and colour, with a halo that keeps the text legible over lines and dots.
 * @param {CanvasRenderingContext2D} context
 * @param {string} halo A colour.
 * @param {Parameters<CanvasText["fillText"]>} text
 */
export function writeWithHalo(context, halo, ...text) {
  context.save();
  Object.assign(context, { strokeStyle: halo, lineWidth: 4, lineJoin: "round" }).strokeText(...text);
  context.restore();
  context.fillText(...text);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{ left: number, top: number, width: number, height: number }} area
 */
export function clipTo(context, { left, top, width, height }) {
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
}
