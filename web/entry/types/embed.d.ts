// The types of `kernelscope/embed`, which defines <kernelscope-figure> and exports no value.
import type { runExperiment } from "kernelscope";

type RunResult = Awaited<ReturnType<typeof runExperiment>>;

/** One model's outcome. `scores.test` is null while it is sealed, and a figure with no model has no scores. */
export interface FigureOutcome {
  label?: string;
  task: RunResult["task"] | null;
  scores: RunResult["scores"] | null;
  search: { scoring: string; bestParams: Record<string, unknown>; bestScore: number } | null;
  warnings: RunResult["warnings"];
}

export interface FigureResult extends FigureOutcome {
  variants: FigureOutcome[];
  /** With the controls' present values. */
  experiment: Record<string, unknown>;
}

export interface FigureError {
  code: string;
  message: string;
}

export interface FigureElement extends HTMLElement {
  /** An experiment with a figure's `view`. */
  experiment: object | undefined;
  theme: "light" | "dark" | "page" | undefined;
  /** The page that Open in lab opens. If it is empty, there is no such button. */
  lab: string | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "kernelscope-figure": FigureElement;
  }

  interface GlobalEventHandlersEventMap {
    "kernelscope-result": CustomEvent<FigureResult>;
    "kernelscope-error": CustomEvent<FigureError>;
  }
}
