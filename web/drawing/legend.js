// A legend is a list of plain entries, shown as HTML under a chart and painted into its PNG.

import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { drawMarker } from "./markers.js";
import { shortenApart } from "./names.js";

/**
 * @import { Marker } from "./markers.js"
 * @import { Theme } from "./theme.js"
 *
 * @typedef {object} LegendEntry One of `marker`, `line`, `fill`, `ramp` and `draw`.
 * @property {string} label
 * @property {Marker} [marker]
 * @property {string} [line] A colour.
 * @property {number[]} [dash]
 * @property {string} [fill] A colour.
 * @property {string[]} [ramp] Colours from low to high, between `from` and `label`.
 * @property {string} [from]
 * @property {(context: CanvasRenderingContext2D, theme: Theme) => void} [draw] From the middle of the swatch's left side.
 */

/** Sharp in a figure that is magnified to the full screen too. */
const SWATCH_RATIO = 3;
export const SWATCH_HEIGHT = 16;

/** @param {LegendEntry} entry */
export const swatchWidth = (entry) => (entry.ramp ? 72 : entry.line ? 20 : 16);

/**
 * Draws with the swatch's top left corner at the origin.
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {LegendEntry} entry
 */
export function drawSwatch(context, theme, entry) {
  const width = swatchWidth(entry);
  const { marker, line, dash = [], fill, ramp, draw } = entry;
  context.save();
  context.translate(0, SWATCH_HEIGHT / 2);
  if (draw) draw(context, theme);
  else if (marker) {
    context.translate(width / 2, 0);
    drawMarker(context, theme, marker);
  } else if (line) {
    context.strokeStyle = line;
    context.lineWidth = 2;
    context.setLineDash(dash);
    context.stroke(new Path2D(`M0 0H${width}`));
  } else {
    const gradient = context.createLinearGradient(0, 0, width, 0);
    for (const [i, colour] of (ramp ?? []).entries())
      gradient.addColorStop(i / ((ramp?.length ?? 2) - 1), colour);
    context.fillStyle = fill ?? gradient;
    context.fillRect(1, -5, width - 2, 10);
  }
  context.restore();
}

/**
 * @param {Theme} theme
 * @param {LegendEntry} entry
 */
export function swatch(theme, entry) {
  const paint = (/** @type {Element | undefined} */ element) => {
    if (!(element instanceof HTMLCanvasElement)) return;
    const ratio = Math.max(SWATCH_RATIO, Math.ceil(devicePixelRatio));
    element.width = ratio * swatchWidth(entry);
    element.height = ratio * SWATCH_HEIGHT;
    element.style.cssText = `flex:${entry.ramp ? "0 1000 auto" : "none"};min-width:16px;width:${swatchWidth(entry)}px;height:${SWATCH_HEIGHT}px`;
    const context = /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));
    context.scale(ratio, ratio);
    drawSwatch(context, theme, entry);
  };
  const look = JSON.stringify({ ...entry, label: entry.draw ? entry.label : "", from: "" });
  return guard([theme, look], () => html`<canvas aria-hidden="true" ${ref(paint)}></canvas>`);
}

/**
 * @param {Theme} theme
 * @param {LegendEntry[]} entries
 */
export const legendList = (theme, entries) => html`
  <ul class="legend help">
    ${entries.map((entry) => html`<li>${entry.from}${swatch(theme, entry)}<span>${entry.label}</span></li>`)}
  </ul>`;

/** A longer legend would leave its chart no room. */
const MOST = { entries: 12, characters: 160, inOneName: 32 };

/**
 * An entry for each of the first few names, and a count of the rest.
 * @param {ArrayLike<unknown>} names
 * @param {(at: number, label: string) => Partial<LegendEntry>} lookOf
 * @returns {LegendEntry[]}
 */
export function namedLegend(names, lookOf) {
  const labels = shortenApart(Array.from(names, String), MOST.inOneName);
  const fitting = labels
    .slice(0, MOST.entries)
    .filter((_, at) => labels.slice(0, at + 1).join("").length <= MOST.characters);
  const entries = fitting.map((label, at) => ({ label, ...lookOf(at, label) }));
  const rest = labels.length - entries.length;
  return rest > 0 ? [...entries, { label: `${rest} more`, fill: "transparent" }] : entries;
}

/** @param {ArrayLike<unknown>} classes */
export const classLegend = (classes) => namedLegend(classes, (code) => ({ marker: { code } }));
