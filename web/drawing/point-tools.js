// What a chart shows of its point editor: the tools, and the keyboard's cursor.
import { html, nothing } from "lit";
import { isBlank } from "../shared/drawn-points.js";
import { icon } from "../ui/icons.js";
import { swatch } from "./legend.js";

/**
 * @import { PointChart } from "./point-chart.js"
 * @import { PointEditor, Tool } from "./point-editor.js"
 */

const MOST_CLASSES = 6;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {PointChart<any>} chart
 * @param {PointEditor} editor
 */
export function drawCursor(context, { pixels, theme }, { cursor }) {
  if (!cursor) return;
  context.strokeStyle = theme.accent;
  context.lineWidth = 2;
  context.stroke(new Path2D(`M${pixels.x(cursor.x)} ${pixels.y(cursor.y)}m-14 0h9m10 0h9m-14 -14v9m0 10v9`));
}

/**
 * @param {PointChart<any>} chart
 * @param {PointEditor} editor
 */
export function pointTools({ options, controller, data, theme }, editor) {
  if (!options.editable || !data.editable) return nothing;
  /** @type {{ classes: unknown[] | null, xs: ArrayLike<number> }} */
  const { classes, xs } = data.points;
  const { tool: chosen } = editor;
  /** @type {(tool: Tool, label: string, face: unknown) => unknown} */
  const button = (tool, label, face) => html`<button
    class="quiet icon"
    title=${label}
    aria-label=${label}
    aria-pressed=${tool === chosen}
    @click=${() => editor.choose(tool === chosen ? undefined : tool)}
  >${face}</button>`;
  const pens = classes
    ? classes
        .slice(0, MOST_CLASSES)
        .map((label, code) =>
          button(code, `Draw class ${label}`, swatch(theme, { label: "", marker: { code, radius: 5 } })),
        )
    : [button(0, "Draw points", icon("pen"))];
  if (classes && classes.length < MOST_CLASSES && !isBlank(controller.experiment.data)) {
    pens.push(button(classes.length, "Draw a new class", icon("plus")));
  }
  const isOn = chosen !== undefined;
  return html`<div class="row controls pens" role="group" aria-label="Edit the points">
    <span class="help">Edit points</span>${pens}${button("move", "Move points", icon("move"))}${button("erase", "Erase points", icon("erase"))}
    ${isOn ? html`<button class="quiet" ?disabled=${xs.length === 0} @click=${() => editor.clear()}>Clear</button>` : nothing}
    <span class="help" role="status">${isOn ? editor.said || "Click or drag; or use the arrows and Enter." : ""}</span>
  </div>`;
}
