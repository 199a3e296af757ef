// A square of numbered shades as an image, which is far quicker to draw than a rectangle for each.
import { rgbOf } from "./theme.js";

/**
 * Colours as an image holds them.
 * @param {number} count
 * @param {(shade: number) => string} colourOf
 */
export function paletteOf(count, colourOf) {
  const channels = Array.from({ length: count }, (_, shade) => [...rgbOf(colourOf(shade)), 255]);
  return new Uint32Array(Uint8Array.from(channels.flat()).buffer);
}

/**
 * @param {OffscreenCanvas} canvas It is resized to a pixel for each shade.
 * @param {ArrayLike<number>} shades Row by row.
 * @param {Uint32Array} palette
 */
export function paintShades(canvas, shades, palette) {
  const side = Math.sqrt(shades.length);
  const image = new ImageData(side, side);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = palette[shades[i]];
  if (canvas.width !== side) Object.assign(canvas, { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
