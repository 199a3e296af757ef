// A row that is a picture, in the page or on a canvas.
import { html, nothing, svg } from "lit";

/** @import { Picture } from "../engine/worker/pictures.js" */

/** @param {Picture} picture */
const inkedPixels = ({ width, inks }) =>
  [...inks].flatMap((ink, at) => (ink > 0 ? { x: at % width, y: Math.floor(at / width), ink } : []));

/**
 * @param {Picture | undefined} picture
 * @param {string} label
 * @param {number} size In pixels.
 */
export const pictureTag = (picture, label, size) =>
  picture
    ? html`<svg
        class="picture"
        role="img"
        aria-label=${label}
        style="width:${size}px"
        viewBox="0 0 ${picture.width} ${picture.inks.length / picture.width}"
      >${inkedPixels(picture).map(({ x, y, ink }) => svg`<rect x=${x} y=${y} width="1" height="1" opacity=${ink}></rect>`)}</svg>`
    : nothing;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./theme.js").Theme} theme
 * @param {Picture} picture
 * @param {{ x: number, y: number, size: number, frame: string }} place Its centre, and the colour round it.
 */
export function drawPicture(context, theme, picture, { x, y, size, frame }) {
  const side = size / picture.width;
  context.save();
  context.translate(Math.round(x - size / 2), Math.round(y - size / 2));
  context.fillStyle = frame;
  context.fillRect(-2, -2, size + 4, size + 4);
  context.fillStyle = theme.background;
  context.fillRect(0, 0, size, size);
  context.fillStyle = theme.text;
  for (const pixel of inkedPixels(picture)) {
    context.globalAlpha = pixel.ink;
    context.fillRect(pixel.x * side, pixel.y * side, side, side);
  }
  context.restore();
}
