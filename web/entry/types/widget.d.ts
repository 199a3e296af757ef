// The types of `kernelscope/widget`, an anywidget module.
import type { FigureElement, FigureError, FigureResult } from "./embed.js";

export interface WidgetState {
  /** An experiment with a figure's `view`. */
  experiment: object;
  theme?: FigureElement["theme"];
  lab?: string;
  /** Set after each fit, if the model has it. Empty after an error. */
  result?: FigureResult | Record<string, never>;
  /** Set after each error, if the model has it. Empty after a fit. */
  error?: FigureError | Record<string, never>;
}

/** The part of anywidget's model that the widget uses. */
export interface WidgetModel {
  get(name: keyof WidgetState): unknown;
  set(name: "result" | "error", value: object): void;
  on(event: string, listener: () => void): void;
  save_changes(): void;
}

declare const widget: {
  /** Returns the function that removes the figure. */
  render(context: { model: WidgetModel; el: HTMLElement }): () => void;
};

export default widget;
