// widget.js: a figure as an anywidget module, for Jupyter, marimo and MyST (docs/other-pages.md).
import "./embed.js";

/**
 * @import { EmbeddedFigure } from "../figure/embed/element.js"
 *
 * @typedef {object} Model The state that the host keeps, and shares with Python if there is one.
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {(event: string, listener: () => void) => void} on
 * @property {() => void} save_changes
 */

/** @param {{ model: Model, el: HTMLElement }} context */
function render({ model, el }) {
  // By its name, since a host loads this module anew for each widget, and the first has defined the element.
  const figure = /** @type {EmbeddedFigure} */ (document.createElement("kernelscope-figure"));
  // JupyterLab would take the keys typed in a figure for its shortcuts before they arrived.
  figure.dataset.lmSuppressShortcuts = "true";

  for (const name of /** @type {const} */ (["experiment", "theme", "lab"])) {
    const follow = () => {
      figure[name] = model.get(name) ?? (name === "experiment" ? {} : "");
    };
    follow();
    model.on(`change:${name}`, follow);
  }

  /** @param {{ result: object, error: object }} outcome */
  function report(outcome) {
    // Only what the author has declared is set. A page with no Python behind it cannot save anything.
    const declared = Object.entries(outcome).filter(([name]) => model.get(name) !== undefined);
    for (const [name, value] of declared) model.set(name, JSON.parse(JSON.stringify(value)));
    if (declared.length > 0) model.save_changes();
  }
  const detailOf = (/** @type {Event} */ event) => /** @type {CustomEvent} */ (event).detail;
  figure.addEventListener("kernelscope-result", (event) => report({ result: detailOf(event), error: {} }));
  figure.addEventListener("kernelscope-error", (event) => report({ result: {}, error: detailOf(event) }));

  el.append(figure);
  return () => figure.remove();
}

export default { render };
